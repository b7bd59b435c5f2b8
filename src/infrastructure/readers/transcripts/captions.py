"""Cues to segments: who speaks, and what is new."""

import re
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from ....domain.transcripts.model import Transcript
from .cues import Cue, CueScanner
from .draft import Draft
from .lines import Line, ends_sentence
from .markup import VoicedLine, voiced_lines
from .rolling import carried_lines, is_rolling
from .speakers import BRACKET_LABEL, DISPLAY_LABEL, choose_speakers, is_name

_CHANGE_OF_SPEAKER = r"(?:>>\s?|-\s?)?"
_COLON = re.compile(_CHANGE_OF_SPEAKER + DISPLAY_LABEL)
_BRACKETS = re.compile(_CHANGE_OF_SPEAKER + BRACKET_LABEL)
_PARENTHESES = re.compile(r"\((?P<name>.{1,80})\)$")
_OWN_LINE = re.compile(r"(?P<name>.{1,80})$")

_MIN_OWN_LINE_SHARE = 0.8
_MAX_STRAY_SHARE = 0.2
_MAX_MEAN_CUE_CHARS = 5000


class _Labels(NamedTuple):
    """How a file writes its speakers into the text of its cues, and who they are."""

    form: re.Pattern[str]
    names: Collection[str]


def looks_like_captions(head: Iterable[Line]) -> bool:
    """Whether nearly all of `head` is cues, as opposed to prose that shows some."""
    scanner = CueScanner(head, Draft())
    cues = list(scanner.cues())
    if not cues:
        return False
    if not scanner.title and scanner.has_signature:
        return True
    prose = scanner.stray_chars + sum(
        len(line.text) for line in scanner.title if ends_sentence(line.text)
    )
    speech = sum(len(cue.payload) for cue in cues)
    if len(cues) == 1:
        return not prose and cues[0].start_ms is not None
    return prose <= _MAX_STRAY_SHARE * speech and speech <= _MAX_MEAN_CUE_CHARS * len(cues)


def read_captions(
    lines: Iterable[Line], dialect: str | None, *, raw_text: bool
) -> Transcript | None:
    """The transcript in `lines`, or `None` if they hold neither a cue nor a WebVTT header."""
    draft = Draft()
    scanner = CueScanner(lines, draft)
    cues = deque(scanner.cues())
    if not cues and not scanner.has_signature:
        return None
    rolling = is_rolling(cues)
    is_bare = scanner.dialect == "vtt" and not scanner.has_signature
    labels = _find_labels(cues) or (None if rolling else _find_name_lines(cues, is_bare=is_bare))
    previous = None
    while cues:
        cue = cues.popleft()  # Each cue makes room for its segments.
        spoken = voiced_lines(cue.payload, cue.speaker)
        if rolling and previous is not None:
            carried = carried_lines(previous, cue)
            draft.drop("rolling_duplicates", carried)
            del spoken[:carried]
        if spoken or not rolling:
            attributed = _attribute(spoken, labels) if labels else spoken
            _add_cue(draft, cue, attributed, cue.payload if raw_text else None)
        previous = cue
    return draft.finish(dialect or scanner.dialect)


def _add_cue(draft: Draft, cue: Cue, spoken: Iterable[VoicedLine], raw_text: str | None) -> None:
    """Add a segment for each voice. The first carries the raw text."""
    turns = [
        (speaker, " ".join([text for _, text in lines]))
        for speaker, lines in groupby(spoken, itemgetter(0))
    ]
    for speaker, text in turns or [(None, "")]:
        draft.add(text, cue.start_ms, cue.end_ms, speaker, raw_text=raw_text, line=cue.line)
        raw_text = None


def _attribute(spoken: list[VoicedLine], labels: _Labels) -> Iterator[VoicedLine]:
    speaker = None
    for index, (voice, line) in enumerate(spoken):
        may_be_label = voice is None and (index == 0 or labels.form is not _OWN_LINE)
        label = labels.form.match(line) if may_be_label else None
        text = line
        if label and label["name"].strip() in labels.names:
            speaker, text = label["name"], line[label.end() :].lstrip()
        if text:
            yield voice or speaker, text


def _unvoiced(cues: Iterable[Cue]) -> Iterator[list[str]]:
    """The plain lines of each cue that has words but no speaker yet."""
    for cue in cues:
        if not cue.payload.startswith("<v "):
            spoken = voiced_lines(cue.payload, cue.speaker)
            if spoken and spoken[0][0] is None:
                yield [text for _, text in spoken]


def _find_labels(cues: Collection[Cue]) -> _Labels | None:
    """The form of label that accounts for most cues."""
    counts = {form: Counter[str]() for form in (_BRACKETS, _COLON, _PARENTHESES)}
    entries = sum(1 for cue in cues if cue.payload)
    for lines in _unvoiced(cues):
        for form, found in counts.items():
            if labels := _labels_in(lines, form):
                found.update(labels)
                entries += len(labels) - 1
    best, most = None, 0
    for form, found in counts.items():
        names = choose_speakers(found, entries)
        if form is not _COLON:
            names = _without_sounds(names, found, entries)
        covered = sum(found[name] for name in names)
        if covered > most:
            best, most = _Labels(form, names), covered
    return best


def _without_sounds(names: set[str], found: Counter[str], entries: int) -> set[str]:
    """Captions put sounds in brackets too: in lower case, or in capitals in only a few cues."""
    if not any(map(is_name, names)):
        return set()
    if 2 * sum(found[name] for name in names) >= entries:
        return names
    return {name for name in names if found[name] > 1 and not name.isupper()}


def _labels_in(lines: list[str], form: re.Pattern[str]) -> list[str]:
    first = form.match(lines[0])
    if first is None or (len(lines) == 1 and first.end() == len(lines[0])):
        return []
    later = (label["name"].strip() for line in lines[1:] if (label := form.match(line)))
    return [first["name"].strip(), *filter(is_name, later)]


def _find_name_lines(cues: Collection[Cue], *, is_bare: bool) -> _Labels | None:
    """Names on a line of their own, as Teams writes them in files with no header."""
    found = Counter(
        lines[0]
        for lines in _unvoiced(cue for cue in cues if "\n" in cue.payload)
        if len(lines) > 1 and _OWN_LINE.match(lines[0]) and not _runs_on(*lines[:2])
    )
    names = {name for name in choose_speakers(found, found.total()) if not ends_sentence(name)}
    # Among full names, one that is written otherwise is somebody too.
    if 2 * sum(found[name] for name in names if " " in name and is_name(name)) <= len(cues):
        names = {name for name in names if is_name(name) or found[name] > 1}
    covered = sum(found[name] for name in names)
    if covered < _MIN_OWN_LINE_SHARE * len(cues) or not any(map(is_name, names)):
        return None
    return _Labels(_OWN_LINE, names) if is_bare or covered >= 2 * len(names) else None


def _runs_on(line: str, below: str) -> bool:
    """Whether `line` starts a sentence that goes on `below`."""
    return line.endswith(",") or (line.isalpha() and line.istitle() and below[0].islower())
