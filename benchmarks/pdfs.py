"""What chunking a PDF costs beside pdfium's bare text: `python -m benchmarks.pdfs`."""

from functools import partial

import pypdfium2

from chunkfit import DocumentChunker

from . import corpus
from .processes import best_in_turns, seconds_for
from .tables import print_table

DOCUMENTS = ("manual_bookmarks.pdf", "paper_two_column.pdf", "report_ruled_tables.pdf")


def bare_text(paths):
    for path in paths:
        with pypdfium2.PdfDocument(path) as document:
            for page in document:
                page.get_textpage().get_text_range()


def chunk(paths):
    for path in paths:
        DocumentChunker().split_file(path)


def main():
    jobs = {name: [corpus.DATA / "documents" / name] for name in DOCUMENTS}
    jobs["sample_contract.pdf"] = [corpus.DATA / "office" / "sample_contract.pdf"]
    jobs["The ICDAR 2013 files"] = sorted((corpus.DATA / "pdf-tables").glob("*.pdf"))
    rows = []
    for name, paths in jobs.items():
        actions = (partial(seconds_for, action, paths) for action in (chunk, bare_text))
        ours, floor = best_in_turns(*actions, runs=9)
        rows.append([name, f"{ours * 1e3:.0f}", f"{floor * 1e3:.0f}", f"{ours / floor:.2f}"])
    print_table("PDFs", ["File", "Chunking, ms", "Bare text, ms", "Ratio"], rows)


if __name__ == "__main__":
    main()
