"""Whether an invoice's values keep their labels: `python -m benchmarks.invoices [FOLDER]`.

Chromium, with and without tags, and LibreOffice print made-up invoices, so the truth is known.
The PDFs are kept in FOLDER, where another version of chunkfit can be measured on the same files.
"""

import re
import sys
import tempfile
import unicodedata
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import chunkfit

from .chromium import print_to_pdf
from .invoice_designs import Invoice
from .libreoffice import convert
from .tables import print_table

INVOICES = 36
PRINTERS = ("tagged", "untagged", "office")
_SET_ASIDE_EVERY = 3


def print_all(folder):
    """Print each invoice three ways, as `PRINTER-SEED.pdf`."""
    pages = [folder / f"office-{seed}.html" for seed in range(INVOICES)]
    for seed, page in enumerate(pages):
        page.write_text(Invoice(seed).html, encoding="utf-8")
        print_to_pdf(page, folder / f"tagged-{seed}.pdf")
        print_to_pdf(page, folder / f"untagged-{seed}.pdf", tagged=False)
    convert(pages, "pdf", folder)


def tables_in(text):
    """Each pipe table as its rows of cells."""
    for table in re.findall(r"(?m)(?:^\|.*\n?)+", text):
        rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines())
        yield [row for row in rows if set(row) != {"---"}]


def are_neighbours(first, second, text):
    """Whether `second` comes right after `first`, or stands in the cell below it."""
    if re.search(rf"{re.escape(first)}[\s:|]+{re.escape(second)}", text):
        return True
    return any(
        upper.rstrip(":").endswith(first) and lower.startswith(second)
        for table in tables_in(text)
        for above, below in pairwise(table)
        for upper, lower in zip(above, below, strict=False)
    )


def is_in_its_columns(item, text):
    """Whether one row has each cell of a line item under the title of its column."""
    return any(
        all(dict(zip(titles, row, strict=False)).get(t, "").startswith(item[t]) for t in item)
        for titles, *rows in tables_in(text)
        for row in rows
    )


def faults_in(pdf, invoice):
    """The labels, line items and headings that were read wrongly, by kind."""
    with tempfile.TemporaryDirectory() as out:
        chunkfit.chunk_file(pdf, out)
        text = unicodedata.normalize("NFKC", Path(out, "source.md").read_text(encoding="utf-8"))
    return {
        "values": [pair for pair in invoice.neighbours if not are_neighbours(*pair, text)],
        "items": [item for item in invoice.items if not is_in_its_columns(item, text)],
        "headings": [h for h in re.findall(r"(?m)^#+ (.*)", text) if h not in invoice.headings],
    }


def main(folder):
    if not any(folder.glob("*.pdf")):
        folder.mkdir(exist_ok=True)
        print_all(folder)
    counts = defaultdict(Counter)
    for seed in range(INVOICES):
        part = "Studied" if (seed + 1) % _SET_ASIDE_EVERY else "Set aside"
        for printer in PRINTERS:
            faults = faults_in(folder / f"{printer}-{seed}.pdf", Invoice(seed))
            counts[part, printer].update({kind: len(found) for kind, found in faults.items()})
            counts[part, printer].update(files=1, right=int(not any(faults.values())))
    columns = ["files", "right", "values", "items", "headings"]
    rows = [[*key, *(counts[key][column] for column in columns)] for key in sorted(counts)]
    titles = ["Files", "All right", "Values astray", "Items astray", "False headings"]
    print_table("Invoices", ["Part", "Printed", *titles], rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch).resolve())
