"""Fits the weights of the signs of speech, and shows what each sign earns.

    python -m benchmarks.fit_speech FOLDER_OF_DOCUMENTS...

Speech is the conversations of `benchmarks.speech`, and the chats and minutes of two real archives.
Documents are the files in the folders, and lists, logs and forms that are made of the same words
as the speech. A third of each is held out. The fit is a logistic regression that is drawn towards
the present weights, since those also answer for kinds of files that this set lacks. Take a new
weight only if the tests of `tests/transcripts` still pass with it.
"""

import logging
import math
import random
import sys
import tarfile
import zlib
from pathlib import Path
from typing import NamedTuple

from benchmarks.corpus import DATA
from benchmarks.speech import conversations
from chunkfit import ChunkfitError
from chunkfit.application.ports.read_options import ReadOptions
from chunkfit.domain.reading.speech.turns.signs import FOR_TRANSCRIPT, SIGNS
from chunkfit.infrastructure.readers.input_file import InputFile
from chunkfit.infrastructure.readers.reader import read_file

WEIGHTS = {name: weight for name, weight, _ in SIGNS}
COST_OF_INVENTED_SPEECH = 3  # A document that is taken for speech gets false speakers.
PULL, RATE, STEPS = 20.0, 0.01, 600
LOOKALIKES = 300
LABELS = (
    ("Project Name", "Scope Of Work", "Data Sources", "Next Steps", "Open Risks", "Budget Lines"),
    ("Linux", "Windows", "macOS"),
    ("Problem", "Cause", "Remedy"),
    ("Parser", "Network", "Installer", "Cache"),
    ("worker", "pool", "scheduler"),
)
LAYOUTS = (
    "{label}: {text}",
    "**{label}:** {text}\n\n{more}\n",
    "## {label}\n\n{text}\n",
    "{label}\n\n{text}\n\n{more}\n",
    "- {label}: {text}",
    "2031-03-14 11:52:{burst:02} {label}: {text}",
    "2031-03-{day:02} {hour:02}:30 {label}: {text}",
)


class Sample(NamedTuple):
    name: str
    is_speech: bool
    values: dict[str, float]
    """Of each sign, from 0 to 1. Empty if the file was ruled out before any was weighed."""

    @property
    def is_held_out(self):
        return zlib.crc32(self.name.encode()) % 3 == 0

    def margin(self, weights):
        return sum(weights[sign] * value for sign, value in self.values.items()) - FOR_TRANSCRIPT

    def is_wrong(self, weights):
        return (self.margin(weights) >= 0) != self.is_speech


def speech_files():
    for number, (text, _) in enumerate(conversations()):
        yield f"conversation-{number}.md", text.encode()
    for path in sorted((DATA / "archives").glob("*.tar.xz")):
        with tarfile.open(path) as archive:
            for member in archive:
                if member.name.endswith(("chat.txt", "irc.log", "index.html")):
                    yield member.name, archive.extractfile(member).read()


def document_files(folders):
    prose = (DATA / "corpus" / "wikitexts.md").read_text("utf-8").replace(" ,", ",").split(" . ")
    sentences = [f"{sentence.strip()}." for sentence in prose if "\n" not in sentence]
    for seed in range(LOOKALIKES):
        chance = random.Random(seed)
        labels, layout = chance.choice(LABELS), chance.choice(LAYOUTS)
        entries = (
            layout.format(
                label=chance.choice(labels),
                text=chance.choice(sentences),
                more=chance.choice(sentences),
                burst=number // 4,
                day=1 + number // 4,
                hour=9 + 2 * (number % 4),
            )
            for number in range(chance.choice([6, 12, 40]))
        )
        yield f"lookalike-{seed}.md", "\n".join(entries).encode()
    for path in (path for folder in folders for path in sorted(Path(folder).rglob("*"))):
        if path.is_file():
            yield path.name, path.read_bytes()


def samples_of(files, *, is_speech):
    for name, data in files:
        try:
            signs = read_file(InputFile(name, data, ReadOptions()), None).report.signs
        except ChunkfitError:
            continue
        if signs or not is_speech:  # Else it was read by its format, or no turn was found.
            yield Sample(name, is_speech, {s.name: s.weight / WEIGHTS[s.name] for s in signs})


def fitted(samples):
    """The weights, to the nearest half. None changes its sign."""
    weights = dict(WEIGHTS)
    weighed = [sample for sample in samples if sample.values]
    for _ in range(STEPS):
        slopes = {name: PULL * (weights[name] - WEIGHTS[name]) for name in weights}
        for sample in weighed:
            chance = 1 / (1 + math.exp(-sample.margin(weights)))
            error = chance - 1 if sample.is_speech else COST_OF_INVENTED_SPEECH * chance
            for name, value in sample.values.items():
                slopes[name] += error * value
        for name, slope in slopes.items():
            moved = weights[name] - RATE * slope
            weights[name] = max(moved, 0) if WEIGHTS[name] > 0 else min(moved, 0)
    return {name: round(2 * weight) / 2 for name, weight in weights.items()}


def errors(samples, weights):
    speech, documents = ([s for s in samples if s.is_speech == kind] for kind in (True, False))
    missed, invented = (sum(s.is_wrong(weights) for s in kind) for kind in (speech, documents))
    return f"{missed} of {len(speech)} missed, {invented} of {len(documents)} taken for speech"


def main(*folders):
    logging.disable(logging.WARNING)
    samples = [
        *samples_of(speech_files(), is_speech=True),
        *samples_of(document_files(folders), is_speech=False),
    ]
    tuning = [sample for sample in samples if not sample.is_held_out]
    held_out = [sample for sample in samples if sample.is_held_out]
    new = fitted(tuning)
    wrong = sum(sample.is_wrong(WEIGHTS) for sample in tuning)
    print(f"{'now':>6}{'fitted':>7}  more errors without it")
    for name, weight in WEIGHTS.items():
        without = sum(sample.is_wrong(WEIGHTS | {name: 0}) for sample in tuning)
        print(f"{weight:6.1f}{new[name]:7.1f}{without - wrong:5}  {name}")
    for title, weights in (("now", WEIGHTS), ("fitted", new)):
        print(f"{title}: tuning, {errors(tuning, weights)}; held out, {errors(held_out, weights)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
