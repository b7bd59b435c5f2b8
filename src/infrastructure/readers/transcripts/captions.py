"""Cues to segments: who speaks, and what is new."""

from collections import deque
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from ....domain.transcripts.model import Transcript
from .cue_labels import Labeller, find_labels, find_name_lines
from .cues import Cue, CueScanner
from .draft import Draft
from .lines import ends_sentence
from .markup import VoicedLine, voiced_lines
from .rolling import carried_lines, is_rolling

_MAX_STRAY_SHARE = 0.2
_MAX_MEAN_CUE_CHARS = 5000


def looks_like_captions(head: str) -> bool:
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
    text: str, draft: Draft, dialect: str | None, labeller: Labeller | None, *, raw_text: bool
) -> Transcript | None:
    """The transcript in `text`, or `None` if it holds neither a cue nor a WebVTT header."""
    scanner = CueScanner(text, draft)
    cues = deque(scanner.cues())
    if not cues and not scanner.has_signature:
        return None
    is_bare = scanner.dialect == "vtt" and not scanner.has_signature
    add_cues(draft, cues, labeller, raw_text=raw_text, is_bare=is_bare)
    return draft.finish(dialect or scanner.dialect, sort=not scanner.is_numbered)


def add_cues(
    draft: Draft,
    cues: deque[Cue],
    labeller: Labeller | None,
    *,
    raw_text: bool,
    is_bare: bool = False,
) -> None:
    """Move `cues` into `draft`. With no `labeller`, how they name speakers is learned."""
    rolling = is_rolling(cues)
    labeller = labeller or find_labels(cues)
    if not (labeller or rolling):
        labeller = find_name_lines(cues, is_bare=is_bare)
    previous = Cue(0, None, None, None, "")
    while cues:
        cue = cues.popleft()  # Each cue makes room for its segments.
        line, start_ms, end_ms, speaker, payload = cue
        if payload == previous.payload and start_ms is not None and cue[1:] == previous[1:]:
            draft.drop("doubled_cues")
            continue
        spoken = voiced_lines(payload, speaker)
        if rolling:
            carried = carried_lines(previous, cue)
            draft.drop("rolling_duplicates", carried)
            del spoken[:carried]
        previous = cue
        if rolling and not spoken:
            continue
        if labeller:
            spoken = _attribute(spoken, labeller)
        raw = payload if raw_text else None  # The first voice carries it.
        for voice, text in spoken if len(spoken) == 1 else _by_voice(spoken):
            is_named_twice = voice and text.startswith(voice) and text.startswith(f"{voice}: ")
            speech = text[len(voice or "") + 1 :] if is_named_twice else text
            draft.add(speech, start_ms, end_ms, voice, line, raw)
            raw = None
    draft.hold_names()


def _by_voice(spoken: Sequence[VoicedLine]) -> list[VoicedLine]:
    """Each voice's lines as one."""
    return [
        (speaker, " ".join([text for _, text in lines]))
        for speaker, lines in groupby(spoken, itemgetter(0))
    ] or [(None, "")]


def _attribute(spoken: Sequence[VoicedLine], labeller: Labeller) -> list[VoicedLine]:
    speaker, attributed = None, []
    for index, (voice, line) in enumerate(spoken):
        label = None if voice else labeller(line, index)
        speaker, text = label or (speaker, line)
        if text:
            attributed.append((voice or speaker, text))
    return attributed
