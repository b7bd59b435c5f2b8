"""The table score is deterministic, so it has a floor."""

from statistics import mean

from benchmarks.table_score import cells_of, icdar_scores, score
from tests.pdf_files import rule, table
from tests.pdf_pages import EDGES, ROWS, read
from tests.shared_data import shared

FIGURES = [["Port", "Ships", "Tons"], *([f"Pier {n}", f"{7 * n}", f"{n},300"] for n in range(1, 6))]
SPARSE = [ROWS[0], ["Bergen", "12", ""], ["", "7", "tar"], ["Riga", "", "oak"], ["", "9", "ice"]]


def test_the_icdar_tables_keep_their_score():
    scores = icdar_scores(shared("pdf-tables"))
    assert len(scores) == 34
    assert mean(scores.values()) >= 0.98


def test_our_own_tables_are_read_cell_for_cell():
    for rows in (FIGURES, SPARSE):
        between = [rule(72, y, 340, y) for y in (259, 275, 259 + 16 * len(rows))]
        plain = table(rows, 270, EDGES)
        for page in ([plain], [plain, *between], [table(rows, 270, EDGES, ruled=True)]):
            assert score(read(page).text, [cells_of(rows)]) == 1


def test_a_value_in_the_wrong_row_lowers_the_score():
    assert score("| a | 1 |\n| b | 2 |", [cells_of([["a", "2"], ["b", "1"]])]) == 0.25
