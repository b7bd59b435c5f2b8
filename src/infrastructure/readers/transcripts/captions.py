"""WebVTT, SRT and SBV files, and text that is made of such cues."""

from collections import deque

from ....domain.model.transcript import Transcript
from ....domain.reading.speech.collector import Collector
from ....domain.reading.speech.cues.labels import Labeller
from ....domain.reading.speech.cues.reading import add_cues
from ....domain.reading.speech.lines import ends_sentence
from .cues import CueScanner

_MAX_STRAY_SHARE = 0.2
_MAX_MEAN_CUE_CHARS = 5000


def looks_like_captions(head: str) -> bool:
    """Whether nearly all of `head` is cues, as opposed to prose that shows some."""
    scanner = CueScanner(head, Collector())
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
    text: str,
    collector: Collector,
    dialect: str | None,
    labeller: Labeller | None,
    *,
    raw_text: bool,
) -> Transcript | None:
    """The transcript in `text`, or `None` if it holds neither a cue nor a WebVTT header."""
    scanner = CueScanner(text, collector)
    cues = deque(scanner.cues())
    if not cues and not scanner.has_signature:
        return None
    is_bare = scanner.dialect == "vtt" and not scanner.has_signature
    add_cues(collector, cues, labeller, raw_text=raw_text, is_bare=is_bare)
    return collector.finish(dialect or scanner.dialect, sort=not scanner.is_numbered)
