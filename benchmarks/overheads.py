"""What chunkfit adds to the least that a job could cost: `python -m benchmarks.overheads`."""

import sys
import tempfile
from functools import partial

import pypdfium2

from chunkfit import DocumentChunker, truncate_to_tokens

from . import corpus
from .processes import CHUNKFIT, best_in_turns, cost_of, seconds_for
from .tables import print_table

MEETING = corpus.DATA / "meetings" / "meeting-006-all-hands.vtt"
RANKS = corpus.DATA.parent / "vocab" / "p50k_base.tiktoken"
PDFS = ("manual_bookmarks.pdf", "paper_two_column.pdf", "report_ruled_tables.pdf")
BARE_SCRIPT = """
import base64, sys, tiktoken
from tiktoken_ext.openai_public import r50k_pat_str
ranks = {base64.b64decode(token): int(rank) for token, rank in map(str.split, open(sys.argv[1]))}
encoding = tiktoken.Encoding("p50k", pat_str=r50k_pat_str, mergeable_ranks=ranks, special_tokens={})
encoding.encode_ordinary(open(sys.argv[2], encoding="utf-8").read())
"""


def command(*arguments):
    return lambda: cost_of(*arguments).seconds


def bare_text(path):
    with pypdfium2.PdfDocument(path) as document:
        return [page.get_textpage().get_text_range() for page in document]


def pairs(folder):
    """A name, what is measured, and what it is set against."""
    yield (
        "`chunkfit --help`, to `import click, attrs`",
        command(*CHUNKFIT, "--help"),
        command(sys.executable, "-c", "import click, attrs"),
    )
    yield (
        "`chunkfit chunk` on meeting-006, to one p50k pass",
        command(*CHUNKFIT, "chunk", MEETING, "-o", folder, "--force", "--quiet"),
        command(sys.executable, "-c", BARE_SCRIPT, RANKS, MEETING),
    )
    for name in PDFS:
        path = corpus.DATA / "documents" / name
        chunk = partial(seconds_for, DocumentChunker().split_file, path)
        yield f"Chunking {name}, to its bare text", chunk, partial(seconds_for, bare_text, path)
    short = corpus.documents()["room_with_a_view.txt"][:50_000]
    for tokenizer in ("heuristic", "cl100k_base", "claude"):
        truncate = partial(seconds_for, partial(truncate_to_tokens, tokenizer=tokenizer))
        timed = [partial(truncate, text, 1_000) for text in (short * 1_000, short)]
        yield f"Truncating 50 MB, to 50 KB (`{tokenizer}`)", *timed


def main():
    sys.modules["gigatoken"] = None  # As in the default install.
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for name, *actions in pairs(folder):
            ours, floor = best_in_turns(*actions, runs=9)
            rows.append([name, f"{ours * 1e3:.4g}", f"{floor * 1e3:.4g}", f"{ours / floor:.2f}"])
    print_table("Overheads", ["Job", "ms", "Against, ms", "Ratio"], rows)


if __name__ == "__main__":
    main()
