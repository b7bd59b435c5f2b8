"""Ranking is deterministic, so how much of real answers it prints has a floor."""

import json
import re
from statistics import mean

from chunkfit import search
from tests.shared_data import shared


def runs(text):
    words = re.findall(r"\w+", text.lower())
    return set(zip(words, words[1:], words[2:], words[3:], strict=False))


def test_answers_in_a_speech():
    path = shared("corpus/state_of_the_union.md")
    text = path.read_text(encoding="utf-8")
    lines = shared("corpus/questions.jsonl").read_text(encoding="utf-8").splitlines()
    recalls = []
    for asked in map(json.loads, lines):
        due = {run for start, end in asked["spans"] for run in runs(text[start:end])}
        if asked["file"] == path.name and due:
            found = search(asked["question"], path, 300, tokenizer="heuristic")
            recalls.append(len(due & runs(found.text)) / len(due))
    assert mean(recalls) >= 0.86
