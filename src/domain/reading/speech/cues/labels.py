"""How a caption file writes its speakers into the text of its cues, learned from the cues."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import chain, islice

from ..lines import ends_sentence
from ..names import NUMBERED, choose_speakers, is_name
from .model import Cue
from .payload import voiced_lines

Labeller = Callable[[str, int], tuple[str | None, str] | None]
"""Given a line and its index in a cue: the speaker and the speech, if a label opens it."""

_CHANGE_OF_SPEAKER = r"(?:>>\s?|-\s?)?"
_TAG = r"[\[(][A-Z][^\[\]():]{0,30}[\])] ?"  # As in "(Host) Ann:".
_COLON = re.compile(
    rf"{_CHANGE_OF_SPEAKER}(?P<name>(?:{_TAG})?[^\s:：\[(#][^:：]{{0,79}}+)(?::(?!\S)|：)"
)
_BRACKETS = re.compile(rf"{_CHANGE_OF_SPEAKER}\[(?P<name>[^\[\]:]{{1,80}})\](?::|(?!\S))")
_PARENTHESES = re.compile(r"\((?P<name>.{1,80}(?=\)$)|[^()]{1,80})\):?")
_DASH = re.compile(r"(?P<name>\w[^-–—:,.?!]{0,40}?) [-–—] ")
_VOICE = re.compile(rf"(?P<name>{NUMBERED})(?=\s|$)")
_OWN_LINE = re.compile(r"(?P<name>.{1,80})$")
_SOUNDS = ("music", "applause", "laugh", "silence", "inaudible", "noise", "cheer", "sigh", "cough")
_UNSURE = "speaker ?"  # whisper.cpp's mark where neither channel is louder.

_MIN_OWN_LINE_SHARE = 0.8
_CUES_TO_JUDGE_FORM = 5000


def find_labels(cues: Collection[Cue]) -> Labeller | None:
    """The form of label that accounts for most cues."""
    if all(cue.payload.startswith("<v ") for cue in cues):
        return None
    forms = [_BRACKETS, _COLON, _PARENTHESES, _DASH, _VOICE]
    sample = list(islice(cues, _CUES_TO_JUDGE_FORM))
    plain = list(_unvoiced(sample))
    lines = list(chain.from_iterable(plain))
    speakers_by_form = {
        form: _count_speakers(sample, plain, form) for form in forms if any(map(form.match, lines))
    }
    if len(cues) > len(sample):
        forms = [form for form, speakers in speakers_by_form.items() if speakers] or [_COLON]
        speakers_by_form = {form: _count_speakers(cues, _unvoiced(cues), form) for form in forms}
    if not any(speakers_by_form.values()):
        return None
    best = max(speakers_by_form, key=lambda form: speakers_by_form[form].total())
    return partial(_label, best, speakers_by_form[best])


def find_name_lines(cues: Collection[Cue], *, is_bare: bool) -> Labeller | None:
    """Names on a line of their own, as Teams writes them in files with no header."""
    wrapped = [cue for cue in cues if "\n" in cue.payload or "<br" in cue.payload]
    if len(wrapped) < _MIN_OWN_LINE_SHARE * len(cues):
        return None
    found = Counter(
        lines[0]
        for lines in _unvoiced(wrapped)
        if len(lines) > 1 and _OWN_LINE.match(lines[0]) and not _runs_on(*lines[:2])
    )
    names = {name for name in choose_speakers(found, found.total()) if not ends_sentence(name)}
    # Among full names, one that is written otherwise is somebody too.
    if 2 * sum(found[name] for name in names if " " in name and is_name(name)) <= len(cues):
        names = {name for name in names if is_name(name) or found[name] > 1}
    covered = sum(found[name] for name in names)
    if covered < _MIN_OWN_LINE_SHARE * len(cues) or not any(map(is_name, names)):
        return None
    return partial(_label, _OWN_LINE, names) if is_bare or covered >= 2 * len(names) else None


def _label(
    form: re.Pattern[str], names: Collection[str], line: str, index: int
) -> tuple[str | None, str] | None:
    label = None if index and form is _OWN_LINE else form.match(line)
    if label and ((name := label["name"].strip()) in names or name == _UNSURE):
        return None if name == _UNSURE else name, line[label.end() :].lstrip()
    return None


def _unvoiced(cues: Iterable[Cue]) -> Iterator[list[str]]:
    """The plain lines of each cue that has words but no speaker yet."""
    for cue in cues:
        if not cue.payload.startswith("<v "):
            spoken = voiced_lines(cue.payload, cue.speaker)
            if spoken and spoken[0][0] is None:
                yield [text for _, text in spoken]


def _count_speakers(
    cues: Collection[Cue], plain: Iterable[list[str]], form: re.Pattern[str]
) -> Counter[str]:
    """The speakers that labels of this form name in the `plain` lines of `cues`, and how often."""
    labels: list[str] = []
    entries = sum(1 for cue in cues if cue.payload)
    for lines in plain:
        first = form.match(lines[0])
        if first and (len(lines) > 1 or first.end() < len(lines[0])):
            labels.append(first["name"].strip())
        for line in lines[1:]:
            if (label := form.match(line)) and is_name(name := label["name"].strip()):
                labels.append(name)
                entries += 1 if first else 0
    found = Counter(labels)
    entries -= found.pop(_UNSURE, 0)
    names = choose_speakers(found, entries)
    if form in (_DASH, _VOICE):  # Speech starts in these ways too, but not as a rule.
        names = {name for name in names if is_name(name)}
        covered = sum(found[name] for name in names)
        names = names if 2 * covered > entries and covered > len(names) else set()
    elif form is not _COLON:
        names = _without_sounds(names, found, entries)
    return Counter({name: found[name] for name in names})


def _without_sounds(names: set[str], found: Counter[str], entries: int) -> set[str]:
    """Captions put sounds in brackets too: in lower case, or in capitals in only a few cues."""
    names = {name for name in names if not name.lower().startswith(_SOUNDS)}
    if not any(map(is_name, names)):
        return set()
    if 2 * sum(found[name] for name in names) >= entries:
        return names
    return {name for name in names if found[name] > 1 and not name.isupper()}


def _runs_on(line: str, below: str) -> bool:
    """Whether `line` starts a sentence that goes on `below`."""
    return line.endswith(",") or (line.isalpha() and line.istitle() and below[0].islower())
