"""How often turns are read exactly, and how often documents pass for speech.

    python -m benchmarks.speech [FOLDER_OF_DOCUMENTS...]

Stretches of QMSum's meetings are written in random layouts. A third have their letters swapped,
so that no English word is left, and another third are also in lower case.
"""

import gzip
import json
import logging
import random
import re
import string
import sys
import tempfile
from collections import Counter
from datetime import datetime, timedelta
from pathlib import Path

import chunkfit
from benchmarks.corpus import DATA

CASES = 600
NAMES = (
    ("Ines Roca", "Tom Ash", "Mei Ling Wu", "Jan van Dijk", "Dr. Zoë O'Neil", "Omar Haddad"),
    ("CDR", "CC", "LMP", "CMP", "PAO", "IS"),
    ("You", "Page", "Hope", "Will", "May", "Mark"),
    ("kento", "aya_m", "bo99", "zed", "ann", "lu"),
    ("山田", "佐藤", "王明", "민수", "Иван", "أحمد"),
    tuple(f"Speaker {number}" for number in range(1, 7)),
)
LAYOUTS = (
    "{name}: {text}",
    "{name}: {text}\n",
    "**{name}:** {text}\n",
    "**{name}**\n\n{text}\n",
    "### {name}:\n{text}\n",
    "<{name}> {text}",
    "{name} said: {text}",
    "[{number}] {name}: {text}",
    "[{elapsed}] {name}: {text}",
    "{name} ({elapsed}):\n{text}\n",
    "{name}  {elapsed}\n{text}\n",
    "[{name}] {wall:%H:%M:%S}\n{text}\n",
    "[{wall:%H:%M:%S}] <{name}> {text}",
    "{wall:%H:%M:%S} Von {name} an Alle: {text}",
    "{wall:%d.%m.%y, %H:%M:%S} - {name}: {text}",
    "[{wall:%m/%d/%y, %I:%M:%S} {half}] {name}: {text}",
    "{wall:%Y/%m/%d} {half} {wall:%I:%M:%S}, {name} : {text}",
    "[{wall:%d-%b-%y %I:%M:%S %p}] {name}\n{text}\n",
    "{unix}\n{name}\n{text}\n",
    "{name} — {wall:%d} marca {wall:%Y %H:%M:%S}\n{text}",
)
_SWAPPED = str.maketrans(string.ascii_letters, (s := "ukpdigfvezbrnmactlhsojxwyq") + s.upper())


def conversations(count=CASES):
    """The text of each case, and the start, the speaker and the words of each of its turns."""
    with gzip.open(DATA / "meeting-questions" / "qmsum-val.jsonl.gz") as lines:
        meetings = [json.loads(line)["meeting_transcripts"] for line in lines]
    for seed in range(count):
        chance = random.Random(seed)
        meeting, length = chance.choice(meetings), chance.choice([8, 15, 40, 150])
        first = chance.randrange(max(len(meeting) - length, 1))
        yield _written(meeting[first : first + length], chance, plainness=seed % 3)


def _written(stretch, chance, plainness):
    names, layout = chance.choice(NAMES), chance.choice(LAYOUTS)
    voices = list(dict.fromkeys(turn["speaker"] for turn in stretch))
    began, seconds, blocks, turns = datetime(2031, 3, 14, 11, 52), 0, [], []
    for number, turn in enumerate(stretch, 1):
        text = re.sub(
            r" (?=[.,?!'])", "", " ".join(re.sub(r"\{.*?\}", "", turn["content"]).split())
        )
        text = text.translate(_SWAPPED) if plainness else text
        if not any(map(str.isalpha, text := text.lower() if plainness > 1 else text)):
            continue
        name, wall = (
            names[voices.index(turn["speaker"]) % len(names)],
            began + timedelta(0, seconds),
        )
        blocks.append(
            layout.format(
                name=name,
                text=text,
                number=number,
                elapsed=f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}",
                wall=wall,
                half="vorm." if wall.hour < 12 else "nachm.",
                unix=1_900_000_000 + seconds,
            )
        )
        turns.append((_start_ms(layout, wall, seconds), name, text))
        seconds += 1 + len(text) // chance.randint(8, 18)
    return "\n".join(blocks), turns


def _start_ms(layout, wall, seconds):
    """A time of day stays as it is, unless it has a date or is in Zoom's saved captions."""
    if "{wall:%H" in layout and not layout.startswith("[{name}]"):
        return 1000 * (wall.hour * 3600 + wall.minute * 60 + wall.second)
    return 1000 * seconds if re.search("elapsed|wall|unix", layout) else None


def _index_and_segments(path):
    with tempfile.TemporaryDirectory() as output:
        options = {"profile": "none", "tokenizer": "heuristic", "target_tokens": 10**8}
        index = chunkfit.chunk_file(path, output, layout="json", flush=False, **options)
        chunk = json.loads(Path(output, "chunks", "chunk-001.json").read_bytes())
    return index, chunk.get("segments", [])


def outcome(text, turns):
    """`exact`, `warned` or `silently wrong`."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "call.md")
        path.write_text(text, encoding="utf-8")
        index, segments = _index_and_segments(path)
    if [(s["start_ms"], s["speaker"], s["text"]) for s in segments] == turns:
        return "exact"
    return "warned" if index.warnings else "silently wrong"


def _document_outcome(path):
    try:
        index, segments = _index_and_segments(path)
    except chunkfit.ChunkfitError:
        return "refused"
    if segments:
        print("taken for speech:", path)
        return "taken for speech"
    return "warned" if any("read as a document" in w for w in index.warnings) else "document"


def main(*folders):
    logging.disable(logging.WARNING)
    outcomes = [outcome(*case) for case in conversations()]
    for number, name in enumerate(("English", "letters swapped", "and in lower case")):
        print(f"{name}: {dict(Counter(outcomes[number::3]))}")
    paths = (path for folder in folders for path in Path(folder).rglob("*") if path.is_file())
    print(f"documents: {dict(Counter(map(_document_outcome, paths)))}")


if __name__ == "__main__":
    main(*sys.argv[1:])
