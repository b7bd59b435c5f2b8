"""How time and memory grow with the input: `python -m benchmarks.scaling`."""

import runpy
import sys
import tempfile
from functools import partial
from itertools import count
from pathlib import Path

from chunkfit import DocumentChunker, chunk_file, read_transcript
from chunkfit.domain.model.clock import format_clock

from . import corpus
from .overheads import MEETING
from .processes import CHUNKFIT, best_in_turns, cost_of, in_new_process, seconds_for
from .tables import print_table

SMALL, LARGE, HUGE = 200_000, 2_000_000, 100_000_000


def write_meeting(path, size):
    """meeting-006, over and over with its clock running on, until the file has `size` bytes."""
    segments = read_transcript(MEETING)
    with path.open("w", encoding="utf-8") as file:
        file.write("WEBVTT\n")
        for offset, s in ((ms, s) for ms in count(step=segments[-1].end_ms) for s in segments):
            start, end = (format_clock(offset + ms) for ms in (s.start_ms, s.end_ms))
            size -= file.write(f"\n{start}.000 --> {end}.000\n<v {s.speaker}>{s.text}\n")
            if size <= 0:
                break
    return path


def write_text(path, size):
    text = "\n\n".join(corpus.documents().values()).encode()
    with path.open("wb") as file:
        file.writelines([text] * round(size / len(text)))
    return path


def write_files(folder, number, size):
    text = corpus.documents()["room_with_a_view.txt"]
    for n in range(number):
        path = folder / f"{n // 100}" / f"{n}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        start = n * 997 % (len(text) - size)
        path.write_text(text[start : start + size], encoding="utf-8")
    return folder


def chunk_command(path, *flags):
    with tempfile.TemporaryDirectory() as output:
        return cost_of(*CHUNKFIT, "chunk", path, "-o", output, "--quiet", *flags)


def seconds_for_meeting(path):
    sys.modules["gigatoken"] = None  # As in the default install.
    chunk = partial(chunk_file, output_dir=path.parent / "out", force=True)
    chunk(write_meeting(path.with_name("warm.vtt"), 1))  # Loads the vocabularies, untimed.
    return seconds_for(chunk, path)


def growth(scratch):
    def ratio(timer, small, large):
        short, long = best_in_turns(partial(timer, small), partial(timer, large), runs=5)
        return long / short, long

    split = partial(seconds_for, partial(DocumentChunker().split, format="markdown"))
    cases = runpy.run_path(str(corpus.DATA / "awkward.py"))["CASES"]
    ratios = {name: ratio(split, make(SMALL), make(LARGE)) for name, make in cases.items()}
    meetings = [write_meeting(scratch / f"{size}.vtt", size) for size in (SMALL, LARGE)]
    # The Claude counter's memo would hold all of the small meeting from one run to the next.
    ratios["a meeting"] = ratio(partial(in_new_process, seconds_for_meeting), *meetings)
    rows = [[name, f"{times:.1f}", f"{seconds:.2f}"] for name, (times, seconds) in ratios.items()]
    print_table("From 200 KB to 2 MB", ["Input", "Times as long", "Seconds for 2 MB"], rows)


def large_files(scratch):
    rows = []
    for path in (
        write_text(scratch / "large.txt", HUGE),
        write_meeting(scratch / "large.vtt", HUGE),
    ):
        seconds, peak, _ = chunk_command(path)
        megabytes = path.stat().st_size / 1e6
        rows.append([path.suffix, f"{seconds:.0f}", f"{peak / megabytes:.1f}"])
    heads = ["Input", "Seconds", "Peak memory, to its size"]
    print_table("One file of 100 MB", heads, rows)


def many_files(scratch):
    rows = []
    for number, jobs in ((1_000, 1), (1_000, 2), (10_000, 2)):
        folder = write_files(scratch / f"{number}-files", number, 50_000)
        seconds, peak, _ = chunk_command(folder, "--jobs", str(jobs))
        rows.append(
            [f"{number:,}", jobs, f"{seconds:.1f}", f"{number / seconds:.0f}", f"{peak:.0f}"]
        )
    heads = ["Files of 50 KB", "Jobs", "Seconds", "Files a second", "Peak MB of any process"]
    print_table("Many files", heads, rows)


def main():
    sys.modules["gigatoken"] = None  # As in the default install.
    with tempfile.TemporaryDirectory() as scratch:
        # A child's peak starts from its parent's, so memory is measured while this is still small.
        for measure in (many_files, large_files, growth):
            measure(Path(scratch))


if __name__ == "__main__":
    main()
