"""Cues to segments: who speaks, and what is new."""

from collections import deque
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from ...content.ledger import Ledger
from ..collector import Collector
from .labels import Labeller, find_labels, find_name_lines
from .model import Cue
from .payload import VoicedLine, voiced_lines
from .rolling import carried_lines, is_rolling


def add_cues(
    collector: Collector,
    cues: deque[Cue],
    labeller: Labeller | None,
    *,
    raw_text: bool,
    is_bare: bool = False,
) -> None:
    """Move `cues` into `collector`. With no `labeller`, how they name speakers is learned."""
    rolling = is_rolling(cues)
    labeller = labeller or find_labels(cues)
    if not (labeller or rolling):
        labeller = find_name_lines(cues, is_bare=is_bare)
    previous = Cue(0, None, None, None, "")
    while cues:
        cue = cues.popleft()  # Each cue makes room for its segments.
        line, start_ms, end_ms, speaker, payload = cue
        if payload == previous.payload and start_ms is not None and cue[1:] == previous[1:]:
            collector.ledger.drop("doubled_cues", _words(voiced_lines(payload)), amount=1)
            continue
        spoken = voiced_lines(payload, speaker)
        if rolling:
            carried = carried_lines(previous, cue)
            collector.ledger.drop("rolling_duplicates", _words(spoken[:carried]), amount=carried)
            del spoken[:carried]
        previous = cue
        if rolling and not spoken:
            continue
        if labeller:
            spoken = _attribute(spoken, labeller, collector.ledger)
        raw = payload if raw_text else None  # The first voice carries it.
        for voice, text in spoken if len(spoken) == 1 else _by_voice(spoken):
            is_named_twice = voice and text.startswith(voice) and text.startswith(f"{voice}: ")
            speech = text[len(voice or "") + 1 :] if is_named_twice else text
            collector.add(speech, start_ms, end_ms, voice, line, raw)
            raw = None
    collector.hold_names()


def _words(spoken: Sequence[VoicedLine]) -> str:
    return " ".join([text for _, text in spoken])


def _by_voice(spoken: Sequence[VoicedLine]) -> list[VoicedLine]:
    """Each voice's lines as one."""
    return [
        (speaker, " ".join([text for _, text in lines]))
        for speaker, lines in groupby(spoken, itemgetter(0))
    ] or [(None, "")]


def _attribute(
    spoken: Sequence[VoicedLine], labeller: Labeller, ledger: Ledger
) -> list[VoicedLine]:
    speaker, attributed = None, []
    for index, (voice, line) in enumerate(spoken):
        label = None if voice else labeller(line, index)
        speaker, text = label or (speaker, line)
        if label and not (text and speaker and line.startswith(f"{speaker}: {text[0]}")):
            ledger.account_for(line.removesuffix(text))
        if text:
            attributed.append((voice or speaker, text))
    return attributed
