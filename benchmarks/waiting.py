"""The jobs that people wait for, against release 0.2.0: `python -m benchmarks.waiting`.

Each is a whole process with the default install, in CPU time with its workers. Release 0.2.0 needs
lxml. The mixed folder is also timed by format, beside xberg and markitdown with chonkie.
"""

import logging
import os
import shutil
import sys
import tarfile
import tempfile
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path

from . import corpus
from .processes import CHUNKFIT, best_in_turns, cost_of, in_new_process, release
from .tables import print_table

SUFFIXES = (".pdf", ".docx", ".pptx", ".xlsx", ".html")
CHARACTERS, OVERLAP = 2048, 200  # About 512 and 50 tokens, for the peers that cut by characters.
RUNS = 3


def mixed_files():
    return sorted(p for p in (corpus.DATA / "mixed-files").iterdir() if p.suffix in SUFFIXES)


def with_chunkfit():
    sys.modules["gigatoken"] = None
    from chunkfit import DocumentChunker

    return DocumentChunker().split_file


def with_xberg():
    import asyncio

    import xberg

    chunking = xberg.ChunkingConfig(max_characters=CHARACTERS, overlap=OVERLAP)
    config = xberg.ExtractionConfig(
        chunking=chunking, output_format="markdown", disable_ocr=True, use_cache=False
    )

    async def split(path):
        found = await xberg.extract(xberg.ExtractInput(kind="uri", uri=str(path)), config)
        return found.results[0].chunks

    return lambda path: asyncio.run(split(path))


def with_markitdown():
    from chonkie import RecursiveChunker
    from markitdown import MarkItDown

    convert, chunker = MarkItDown().convert, RecursiveChunker(chunk_size=CHARACTERS)
    return lambda path: chunker.chunk(convert(str(path)).text_content)


READERS = {"chunkfit": with_chunkfit, "xberg": with_xberg, "markitdown, chonkie": with_markitdown}


def one_pass(name):
    """CPU seconds by suffix, and how many files gave no chunk. Loading is not timed."""
    logging.disable()
    split, paths = READERS[name](), mixed_files()
    smallest = {path.suffix: path for path in sorted(paths, key=os.path.getsize, reverse=True)}
    for path in smallest.values():
        with suppress(Exception):
            split(path)
    seconds, failed = Counter(), 0
    for path in paths:
        start, chunks = time.process_time(), None
        with suppress(Exception):
            chunks = split(path)
        seconds[path.suffix] += time.process_time() - start
        failed += not chunks
    return seconds, failed


def beside_peers():
    passes = [{name: in_new_process(one_pass, name) for name in READERS} for _ in range(RUNS)]
    counts = Counter(path.suffix for path in mixed_files())
    rows = []
    for name in READERS:
        best = [min(found[name][0][suffix] for found in passes) for suffix in SUFFIXES]
        rows.append([name, *(f"{s:.2f}" for s in (*best, sum(best))), passes[0][name][1]])
    heads = [f"{counts[suffix]} {suffix[1:].upper()}" for suffix in SUFFIXES]
    print_table("A mixed folder, in CPU seconds", ["Tool", *heads, "All", "No chunks"], rows)


def jobs(folder):
    (mixed := folder / "mixed").mkdir()
    for path in mixed_files():
        shutil.copy(path, mixed)
    for packed in (corpus.DATA / "archives").glob("*.tar.*"):
        with tarfile.open(packed) as archive:
            archive.extractall(folder / "archives", filter="data")
    (small := folder / "small.txt").write_text(corpus.documents()["room_with_a_view.txt"][:2000])
    yield "First search of both archives", ("search", "gas limit", folder / "archives")
    yield "The mixed folder to chunks", ("chunk", mixed, "-o", folder / "fresh" / "out")
    yield "`count` on 2 KB", ("count", small)


def from_scratch(folder, *command):
    shutil.rmtree(folder / "fresh", ignore_errors=True)
    os.environ["XDG_CACHE_HOME"] = str(folder / "fresh" / "cache")
    is_batch = "chunk" in command  # It exits with 1, since some files are locked or are scans.
    seconds = cost_of(*command, "--quiet", may_fail=is_batch).cpu_seconds
    assert not is_batch or (folder / "fresh/out/manifest.json").exists()
    return seconds


def beside_earlier_release():
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        programs = CHUNKFIT, release("622853c", folder)
        for name, arguments in jobs(folder):
            actions = [partial(from_scratch, folder, *each, *arguments) for each in programs]
            now, earlier = best_in_turns(*actions, runs=RUNS)
            rows.append([name, f"{now:.2f}", f"{earlier:.2f}", f"{earlier / now:.2f}"])
    print_table("Whole commands", ["Job", "CPU seconds", "In 0.2.0", "Times as fast"], rows)


if __name__ == "__main__":
    beside_earlier_release()
    beside_peers()
