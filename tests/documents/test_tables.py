"""Which row is a table's header, and that no cell leaves its column."""

import pytest

from chunkfit.domain.reading.content.parts import Cell, Table
from chunkfit.domain.reading.content.writer import write
from tests.reading import document_of


def written(*rows, **settings):
    """The text and the repeated header of a table whose rows are cells between commas."""
    cells = [[Cell(t, at, at) for at, t in enumerate(row.split(",")) if t] for row in rows]
    document = write([Table(cells, **settings)], "docx")
    (block,) = document.blocks
    header = document.text[block.header_start or 0 : block.header_end or 0].partition("\n")[0]
    return document.text, header.strip("| ").replace(" | ", ",")


@pytest.mark.parametrize(
    ("rows", "header"),
    [
        (["Total,,70,70", "Lease,Plot,Month,Amount", "L1,East,1,70"], "Lease,Plot,Month,Amount"),
        (["Staff", "Name,Role,Room", "Ana,Cook,Hall"], "Name,Role,Room"),
        (["Plot,2019,2020", "A,1.5,2"], "Plot,2019,2020"),
        (["Week,1,2,3", "A,7,9,4"], "Week,1,2,3"),
        ([",10,50", "A,7,9"], "10,50"),
        (["Name,Role", "Ana,Cook"], "Name,Role"),
        (["1,Spray", "2,Weed"], ""),
        (["2026-01-05,Spray", "2026-01-06,Weed"], ""),
        (["Name:,Ana", "Role:,Cook"], ""),
        (["Apples,5", "Pears,n/a", "Plums,6"], ""),
    ],
)
def test_the_header_is_the_row_that_names_the_columns(rows, header):
    text, found = written(*rows)
    assert found == header
    assert all(cell in text for row in rows for cell in row.split(","))


def test_a_row_that_is_set_apart_is_the_header_whatever_it_holds():
    assert written("Size,38", "Chest,96", has_header=True)[1] == "Size,38"


def test_a_sign_joins_its_number_only_from_a_column_of_signs():
    assert "| tea | $ | 5 |" in written("Item,Currency,Amount", "tea,$,5", "jam,CHF,7")[0]
    assert "| tea | $5 |\n| jam | 7 |" in written("Item,,Amount", "tea,$,5", "jam,,7")[0]


def test_in_a_table_that_is_nearly_all_gaps_each_cell_names_its_column():
    header = ",".join(["Name", *(f"Day{day}" for day in range(1, 400))])
    text, _ = written(header, *(f"p{day}{',' * day}away" for day in range(1, 400)))
    assert "| Name: p38 | Day38: away |" in text


@pytest.mark.parametrize(
    ("text", "header"),
    [("Sum,,70\nPlot,Month,Rent\nEast,1,70\n", "Plot,Month,Rent"), ("1,Spray\n2,Weed\n", "")],
)
def test_a_csv_finds_its_header_in_the_same_way(text, header):
    (block,) = document_of("a.csv", text).blocks
    assert text[block.header_start or 0 : block.header_end or 0] == header
