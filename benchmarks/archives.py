"""How a search grows with its archive: `python -m benchmarks.archives`."""

import argparse
import os
import tempfile
from functools import partial
from pathlib import Path

import chunkfit

from .processes import CHUNKFIT, best_in_turns, cost_of, wall_seconds_for
from .scaling import write_files
from .tables import print_table

QUESTION = "Why did Lucy faint in the piazza?"


def command(folder):
    return cost_of(*CHUNKFIT, "search", QUESTION, folder, "--quiet")


def after_a_change(folder):
    with (folder / "0" / "0.txt").open("a") as file:
        file.write("\nOne more line.")
    return command(folder).seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[10, 1_000, 10_000])
    sizes = parser.parse_args().sizes
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        folders = [write_files(Path(scratch, str(size)), size, 50_000) for size in sizes]
        first = list(map(command, folders))
        warm = best_in_turns(*(lambda f=folder: command(f).seconds for folder in folders), runs=5)
        calls = (partial(wall_seconds_for, chunkfit.search, QUESTION, folder) for folder in folders)
        called = best_in_turns(*calls, runs=5)
        changed = list(map(after_a_change, folders))
        megabytes = sum(path.stat().st_size for path in Path(scratch, "chunkfit").iterdir()) / 1e6
    rows = [
        [
            f"{size:,}",
            f"{a.seconds:.1f}",
            f"{a.peak_megabytes:.0f}",
            f"{b:.2f}",
            f"{b / warm[0]:.2f}",
            f"{c:.3f}",
            f"{c / called[0]:.2f}",
            f"{d:.2f}",
        ]
        for size, a, b, c, d in zip(sizes, first, warm, called, changed, strict=True)
    ]
    heads = [
        "First run, s",
        "Peak MB",
        "Command, s",
        "Ratio",
        "Call, s",
        "Ratio",
        "After a change, s",
    ]
    print_table(
        f"Searching an archive ({megabytes:,.0f} MB of cache)", ["Files of 50 KB", *heads], rows
    )


if __name__ == "__main__":
    main()
