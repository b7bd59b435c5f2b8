"""The jobs that people wait for, against release 0.3.0: `python -m benchmarks.waiting`.

Each is a whole process with the default install, in CPU time with its workers. The mixed
folder is also timed by format, beside xberg and markitdown with chonkie.
"""

import logging
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
from collections import Counter
from contextlib import suppress
from itertools import cycle
from pathlib import Path

from . import corpus
from .processes import CHUNKFIT, COMMAND, cost_of, in_new_process, release
from .tables import print_table

SUFFIXES = (".pdf", ".docx", ".pptx", ".xlsx", ".html")
CHARACTERS, OVERLAP = 2048, 200  # About 512 and 50 tokens, for the peers that cut by characters.
RUNS = 3
QUESTIONS = (
    "why raise the gas limit",
    "who maintains the status list specification",
    "when does the next devnet launch",
    "what went wrong with blob propagation",
)
JOBS = (
    "First search of 20 MB of transcripts",
    "That search and three other questions",
    "The same question again",
    "`split` at 512 tokens with overlap",
    "The mixed folder to chunks",
    "`count` on 2 KB",
)
TIMED_SPLIT = """
import chunkfit, timeit, time
text = open(sys.argv[1], encoding="utf-8").read()
split = chunkfit.DocumentChunker(512, overlap=50).split
print(min(timeit.repeat(lambda: split(text), timer=time.process_time, number=1, repeat=60)))
"""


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


def write_transcripts(folder):
    """The captions and minutes of two real archives, in as many copies as make 20 MB."""
    files = []
    for packed in sorted((corpus.DATA / "archives").glob("*.tar.*")):
        with tarfile.open(packed) as archive:
            members = (m for m in archive if m.name.endswith((".vtt", ".txt", ".log")))
            files += [(member.name, archive.extractfile(member).read()) for member in members]
    size = 0
    for number, (name, data) in enumerate(cycle(files)):
        path = folder / f"copy{number // len(files)}" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if (size := size + path.write_bytes(data)) >= 20_000_000:
            return folder
    raise AssertionError


def searches(program, folder):
    """CPU seconds for a first search, for that and three more, and for the first again."""
    start_afresh(folder)
    seconds = [
        cost_of(*program, "search", question, folder / "transcripts", "--quiet").cpu_seconds
        for question in (*QUESTIONS, QUESTIONS[0])
    ]
    return seconds[0], sum(seconds[:-1]), seconds[-1]


def other_jobs(program, folder):
    """CPU seconds for `split` without its start, for the mixed folder, and for a short count."""
    start_afresh(folder)
    in_process = program[2].replace(COMMAND, TIMED_SPLIT)
    split = float(subprocess.check_output([*program[:2], in_process, folder / "book.txt"]))
    output = folder / "fresh" / "out"
    # It exits with 1, since some files are locked or are scans.
    mixed = cost_of(*program, "chunk", folder / "mixed", "-o", output, "--quiet", may_fail=True)
    assert (output / "manifest.json").exists()
    count = cost_of(*program, "count", folder / "small.txt", "--tokenizer", "o200k_base", "--quiet")
    return split, mixed.cpu_seconds, count.cpu_seconds


def start_afresh(folder):
    shutil.rmtree(folder / "fresh", ignore_errors=True)
    os.environ["XDG_CACHE_HOME"] = str(folder / "fresh" / "cache")


def beside_earlier_release():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_transcripts(folder / "transcripts")
        (folder / "mixed").mkdir()
        for path in mixed_files():
            shutil.copy(path, folder / "mixed")
        book = corpus.documents()["room_with_a_view.txt"]
        (folder / "book.txt").write_text(book, encoding="utf-8")
        (folder / "small.txt").write_text(book[:2000], encoding="utf-8")
        programs = CHUNKFIT, release("8539071", folder)
        rounds = [
            [(*searches(each, folder), *other_jobs(each, folder)) for each in programs]
            for _ in range(RUNS)
        ]
    now, earlier = (map(min, zip(*runs, strict=True)) for runs in zip(*rounds, strict=True))
    rows = [
        [name, f"{ours:.3f}", f"{theirs:.3f}", f"{theirs / ours:.2f}"]
        for name, ours, theirs in zip(JOBS, now, earlier, strict=True)
    ]
    print_table("Whole jobs", ["Job", "CPU seconds", "In 0.3.0", "Times as fast"], rows)


if __name__ == "__main__":
    beside_earlier_release()
    beside_peers()
