"""How well the tables of PDFs are read: `python -m benchmarks.table_score`.

As in the ICDAR 2013 table competition, each cell with text is paired with the next one to its right
and the next one below. A file's score is the F1 of those pairs, by their letters and digits.
"""

import unicodedata
from collections import Counter
from itertools import groupby, pairwise, product
from statistics import mean
from xml.etree import ElementTree

from chunkfit.application.ports.read_options import ReadOptions
from chunkfit.infrastructure.readers.input_file import InputFile
from chunkfit.infrastructure.readers.reader import read_document

from . import corpus
from .tables import print_table


def cells_of(rows):
    """Rows of texts as a map from (row, column) to the cell there: its identity and its text."""
    return {(y, x): ((y, x), text) for y, row in enumerate(rows) for x, text in enumerate(row)}


def score(text, tables):
    """The F1 of the pipe tables in `text` against true `tables`, which are maps of cells."""
    found, true = (sum(map(_pairs, side), Counter()) for side in (_written(text), tables))
    return 2 * (found & true).total() / (found.total() + true.total())


def icdar_scores(folder):
    """The score of each file. Where two truths are accepted, the better one counts."""
    scores = {}
    for pdf in sorted(folder.glob("*.pdf")):
        text = read_document(InputFile(pdf.name, pdf.read_bytes(), ReadOptions())).text
        truths = folder.glob(f"{pdf.stem.rstrip('ab')}*-str.xml")
        scores[pdf.name] = max(score(text, _labelled(truth)) for truth in truths)
    return scores


def _written(text):
    for is_table, lines in groupby(text.splitlines(), lambda line: line.startswith("|")):
        if is_table:
            rows = (line.replace("\\|", "").split("|") for line in lines)
            yield cells_of(rows)


def _labelled(path):
    for table in ElementTree.parse(path).iter("table"):
        yield {
            place: (cell, cell.findtext("content", ""))
            for region in table.iter("region")
            for cell in region.iter("cell")
            for place in product(*(_covered(region, cell, axis) for axis in ("row", "col")))
        }


def _covered(region, cell, axis):
    start = cell.get(f"start-{axis}")
    offset = int(region.get(f"{axis}-increment", "0"))
    return range(offset + int(start), offset + int(cell.get(f"end-{axis}", start)) + 1)


def _pairs(table):
    filled = {place: (cell, key) for place, (cell, text) in table.items() if (key := _key(text))}
    pairs = set()
    for direction, places in (("right", filled), ("down", {p[::-1]: c for p, c in filled.items()})):
        for one, other in pairwise(sorted(places)):
            if one[0] == other[0] and places[one] != places[other]:
                pairs.add((direction, places[one], places[other]))
    return Counter((direction, one[1], other[1]) for direction, one, other in pairs)


def _key(text):
    return "".join(c for c in unicodedata.normalize("NFKC", text).lower() if c.isalnum())


if __name__ == "__main__":
    by_file = icdar_scores(corpus.DATA / "pdf-tables")
    rows = [*by_file.items(), ("Mean", mean(by_file.values()))]
    print_table("Tables of PDFs", ["File", "F1"], [[name, f"{f1:.3f}"] for name, f1 in rows])
