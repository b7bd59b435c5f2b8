"""Transcripts in random shapes. The method is under test, so no shape is listed anywhere."""

import csv
import io
import json
import random
from functools import partial

import pytest

from chunkfit.domain.base.errors import InputError
from tests.effort import scaled
from tests.transcripts.samples import clock, find

NAMES = [
    ["Ines Roca", "Tom Ash", "Mei Ling Wu"],
    ["Ada", "Bram", "Cleo"],
    ["SPEAKER_00", "SPEAKER_01"],
    ["Speaker 1", "Speaker 2", "Speaker 3"],
    ["Dr. Zoë O'Neil", "Jan van Dijk"],
    ["HOST", "GUEST"],
]
SENTENCES = [
    "I think the roof can wait until spring.",
    "Yeah.",
    "Okay, so who calls the builder?",
    "We have two quotes, and both are high.",
    "Thanks, that helps a lot.",
    "There is one catch: the gutter leaks too.",
    "It starts at 10:30 on Monday.",
    "My guess - and it is only that - is June.",
    "Right, let me write that down.",
]
CASES = scaled(400)


def short(ms):
    return f"{ms // 60_000}:{ms // 1000 % 60:02}"


STAMPS = [
    short,
    clock,
    partial(clock, mark=","),
    lambda ms: clock(ms)[:8],
    lambda ms: clock(ms)[3:8],
    lambda ms: f"{ms // 60_000}m{ms // 1000 % 60:02}s",
    lambda ms: f"{ms // 60_000} minutes {ms // 1000 % 60} seconds",
    lambda ms: f"2031-03-04 {clock(ms + 14 * 3_600_000)[:8]}",
]


def conversation(chance):
    """The start, the end, the speaker and the words of each turn."""
    names, now, turns = chance.choice(NAMES), 0, []
    for speaker in [*names, *chance.choices(names, k=chance.randint(6, 20)), *names]:
        text = " ".join(chance.sample(SENTENCES, chance.randint(1, 3)))
        end = now + 1000 * (1 + len(text.split()) // 3)
        turns.append((now, end, speaker, text))
        now = end + 1000 * chance.randint(0, 3)
    return turns


def as_turns(chance):
    turns, stamp = conversation(chance), chance.choice(STAMPS)
    name = chance.choice(["{n}", "{n}", "{n}", "**{n}**", "[{n}]", "<{n}>", "*{n}*"])
    time = chance.choice(
        ["{t}", "[{t}]", "({t})", "[{t}](https://example.org/v)"][: 3 + (stamp is short)]
    )
    between = chance.choice([" ", "  ", " - ", " | ", "\t", "\n"])
    opener = chance.choice([name, f"{name}{between}{time}", f"{time}{between}{name}"])
    closers = ["\n", "\n\n"] if "\n" in opener else [": ", ":\n", " - ", " — ", "\n", "\n\n"]
    if opener == "{n}":  # A bare name and a dash are a name and a firm.
        closers = [": ", ":\n", "\n", "\n\n"]
    template = opener + chance.choice(closers) + "{s}"
    blocks = [template.format(n=who, t=stamp(start), s=text) for start, _, who, text in turns]
    title = chance.choice(["", "Roof meeting\n\n", "---\ntitle: Roof\n---\n"])
    wanted = [(start if "{t}" in template else None, who, text) for start, _, who, text in turns]
    return (
        title + chance.choice(["\n", "\n\n"]).join(blocks),
        chance.choice([".txt", ".md"]),
        wanted,
    )


def as_records(chance):
    turns = conversation(chance)
    text = chance.choice(["text", "body", "Content", "utterance", "line", "zin", "f3"])
    who = chance.choice(["speaker", "who", "Name", "spk", "participantName", "spreker"])
    start, end = chance.choice(
        [
            ("start", "end"),
            ("from", "to"),
            ("t0", "t1"),
            ("ts", None),
            ("van", "tot"),
            ("In", "Out"),
        ]
    )
    time = chance.choice([int, lambda ms: ms / 1000, lambda ms: f"{ms / 1000}s", clock, STAMPS[-1]])
    fields = [
        text,
        who,
        start,
        *filter(None, [end]),
        *chance.sample(["id", "confidence"], chance.randint(0, 2)),
    ]
    chance.shuffle(fields)
    records = []
    for n, turn in enumerate(turns):
        values = {start: time(turn[0]), end: time(turn[1]), who: turn[2], text: turn[3]}
        values |= {"id": n, "confidence": round(chance.random(), 2)}
        records.append({field: values[field] for field in fields})
    suffix = chance.choice([".json", ".jsonl", ".csv", ".tsv"])
    wanted = [(start_ms, speaker, said) for start_ms, _, speaker, said in turns]
    return written(records, suffix, chance), suffix, wanted


def written(records, suffix, chance):
    if suffix == ".json":
        return json.dumps(chance.choice([records, {"v": 2, "data": {"rows": records}}]))
    if suffix == ".jsonl":
        return "\n".join(map(json.dumps, records))
    table = io.StringIO()
    delimiter = "\t" if suffix == ".tsv" else chance.choice(",;")
    writer = csv.DictWriter(table, list(records[0]), delimiter=delimiter, lineterminator="\n")
    writer.writeheader()
    writer.writerows(records)
    return table.getvalue()


def outcome(make, seed):
    text, suffix, wanted = make(random.Random(seed))
    try:
        found = find(text, suffix)
    except InputError:
        return "warned"
    if isinstance(found, list):
        return "warned" if found else "silent"
    if [(s.start_ms, s.speaker, s.text) for s in found.segments] == wanted:
        return "exact"
    return "warned" if found.notices else "silent"


@pytest.mark.parametrize("make", [as_turns, as_records])
def test_random_shapes_are_read_back_or_warned_of(make):
    outcomes = [outcome(make, seed) for seed in range(CASES)]
    assert [seed for seed, result in enumerate(outcomes) if result == "silent"] == []
    assert outcomes.count("exact") >= 0.98 * CASES
