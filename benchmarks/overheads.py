"""What a person waits for, against the least that it could be: `python -m benchmarks.overheads`."""

import json
import sys
import tempfile
from functools import partial
from itertools import count
from pathlib import Path

from chunkfit import DocumentChunker, chunk_file, truncate_to_tokens

from . import corpus
from .processes import (
    CHUNKFIT,
    best_in_turns,
    cost_of,
    seconds_for,
    wall_seconds_for,
)
from .tables import print_table

MEETING = corpus.DATA / "meetings" / "meeting-006-all-hands.vtt"


def command(*arguments, stdin=None):
    return lambda: cost_of(*arguments, stdin=stdin).seconds


def pairs(folder):
    """A name, what is measured, and what it is set against."""
    text = corpus.documents()["room_with_a_view.txt"][5_000:55_000]
    small, medium, call = (folder / name for name in ("small.txt", "medium.txt", "call.json"))
    small.write_text(text[:2_000], encoding="utf-8")
    medium.write_text(text, encoding="utf-8")
    call.write_text(json.dumps({"tool_name": "Read", "tool_input": {"file_path": str(small)}}))
    show_help = command(*CHUNKFIT, "--help")
    bare_imports = command(sys.executable, "-c", "import click, attrs")
    yield "`chunkfit --help`, to `import click, attrs`", show_help, bare_imports
    yield "`chunkfit hook` on 2 KB, to `--help`", command(*CHUNKFIT, "hook", stdin=call), show_help
    yield "`chunkfit count` on 2 KB, to `--help`", command(*CHUNKFIT, "count", small), show_help

    outputs = (folder / str(number) for number in count())

    def write(path=medium, **options):
        return lambda: wall_seconds_for(partial(chunk_file, path, next(outputs), **options))

    split = partial(wall_seconds_for, DocumentChunker().split, text)
    yield "`chunk_file` on 50 KB, to `split` of its text", write(), split
    yield "The same with `flush=False`", write(flush=False), split
    yield "The five-hour meeting, to `flush=False`", write(MEETING), write(MEETING, flush=False)
    truncate = partial(seconds_for, partial(truncate_to_tokens, tokenizer="claude"))
    timed = [partial(truncate, sample, 1_000) for sample in (text * 1_000, text)]
    yield "Truncating 50 MB, to 50 KB", *timed


def main():
    sys.modules["gigatoken"] = None  # As in the default install.
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for name, *actions in pairs(Path(folder)):
            ours, floor = best_in_turns(*actions, runs=9)
            rows.append([name, f"{ours * 1e3:.4g}", f"{floor * 1e3:.4g}", f"{ours / floor:.2f}"])
    print_table("Overheads", ["Job", "ms", "Against, ms", "Ratio"], rows)


if __name__ == "__main__":
    main()
