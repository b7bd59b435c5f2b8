"""How often one search of a real archive prints the answer: `python -m benchmarks.answers`.

The questions, their other wordings and their answers are model-labelled.
"""

import json
import os
import re
import tarfile
import tempfile
from contextlib import chdir
from statistics import mean, median

import chunkfit

from . import corpus
from .tables import print_table

ARCHIVES = corpus.DATA / "archives"


def normal(text):
    return " ".join(re.findall(r"\w+", text.lower()))


def share_answered(questions, budget, reworded=False):
    def is_answered(asked):
        also = asked["also"] if reworded else ()
        printed = normal(
            chunkfit.search(asked["question"], asked["folder"], budget, also=also).text
        )
        return any(normal(answer) in printed for answer in asked["answers"])

    return f"{mean(map(is_answered, questions)):.2f}"


def row(questions):
    present = [asked for asked in questions if asked["answers"]]
    absent = [asked for asked in questions if not asked["answers"]]
    return [
        share_answered(present, 2000),
        share_answered([asked for asked in present if asked["kind"] == "who-when"], 2000),
        share_answered(present, 2000, reworded=True),
        share_answered(present, 600, reworded=True),
        round(median(chunkfit.search(a["question"], a["folder"]).tokens for a in absent)),
    ]


def main():
    questions = json.loads((ARCHIVES / "questions.json").read_bytes())
    rows = []
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        for name in sorted({asked["folder"] for asked in questions}):
            with tarfile.open(ARCHIVES / f"{name}.tar.xz") as archive:
                archive.extractall(filter="data")
            rows.append([name, *row([asked for asked in questions if asked["folder"] == name])])
    heads = ["As asked", "Who and when", "Three wordings", "In 600 tokens", "Tokens if absent"]
    print_table("Questions answered by one search", ["Archive", *heads], rows)


if __name__ == "__main__":
    main()
