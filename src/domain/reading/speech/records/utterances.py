"""Records of speech, with their values as the file has them, on their way to segments."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ....base.errors import InputError
from ....model.transcript import Transcript
from ..collector import Collector
from ..lines import ends_sentence
from ..names import is_numbered
from ..order import by_time
from ..times.stamps import SpeechTimeline
from .values import number, scalar_text

UNITS = {"s": 1000.0, "ms": 1.0, "us": 1e-3, "ticks": 1e-4, "ns": 1e-6}
"""The milliseconds in each."""

_MAX_MS = 1 << 53  # What every consumer of JSON can hold exactly.
_UNIX_TIMES_MS = range(10**12, 4 * 10**12)
_LONG_PAUSE_MS = 1500
_MAX_SENTENCE_WORDS = 200
# Thai, Lao, Myanmar, Khmer, kana, Chinese characters and their punctuation.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_UNSPACED_CHARACTER = re.compile(f"[{_UNSPACED}]")
_NEEDLESS_SPACE = re.compile(
    rf"(?<=[{_UNSPACED}])\0(?=[{_UNSPACED}])|\0(?=[.,?!;:…。、，？！]++(?:\0|$))"
)


class Speech(NamedTuple):
    """An utterance or a word."""

    text: object
    start: object = None
    end: object = None
    speaker: object = None
    channel: object = None
    duration: object = None
    raw_text: object = None
    line: int | None = None


class Clock:
    """Reads the times of one file's records. A bare number is in `unit`."""

    def __init__(self, speech: Sequence[Speech], unit: str) -> None:
        starts = [said.start for said in speech if said.start is not None]
        first = number(starts[0]) if starts else None
        stamps = [start.strip() for start in starts if isinstance(start, str)]
        self._scale = UNITS[unit]
        self._timeline = SpeechTimeline.of(stamps if first is None else [])
        self._origin = first if first and is_unix_time(first, unit) else 0.0
        self.is_wall = bool(self._origin) or self._timeline.counts_from_first

    def span(self, said: Speech) -> tuple[int | None, int | None]:
        """The start and the end of `said`, in milliseconds."""
        start_ms = self._ms(said.start, self._origin, self._timeline)
        if said.end is not None or start_ms is None:
            return start_ms, self._ms(said.end, self._origin, self._timeline)
        length = self._ms(said.duration, 0, SpeechTimeline())
        return start_ms, None if length is None else start_ms + length

    def _ms(self, value: object, origin: float, timeline: SpeechTimeline) -> int | None:
        amount = number(value)
        if amount is None:
            return timeline.ms(value.strip()) if isinstance(value, str) else None
        milliseconds = (amount - origin) * self._scale
        return round(milliseconds) if 0 <= milliseconds < _MAX_MS else None


def is_unix_time(amount: float, unit: str) -> bool:
    return _UNIX_TIMES_MS.start <= amount * UNITS[unit] < _UNIX_TIMES_MS.stop


def word_count(text: str) -> float:
    """In scripts with no spaces, a word is about two characters."""
    unspaced = 0 if text.isascii() else len(_UNSPACED_CHARACTER.findall(text))
    return max(len(text.split()), unspaced / 2)


def sentences(words: Iterable[Speech], unit: str = "s") -> Iterator[Speech]:
    """Words joined up to a sentence end, a change of speaker or a long pause."""
    spoken = [word for word in words if (scalar_text(word.text) or "").strip()]
    clock = Clock(spoken, unit)
    run: list[Speech] = []
    paused_ms: int | None = None
    for word in spoken:
        start_ms, end_ms = clock.span(word)
        pauses = (
            None not in (start_ms, paused_ms)
            and (start_ms or 0) - (paused_ms or 0) > _LONG_PAUSE_MS
        )
        # Some tools give no speaker or time for a number or a full stop.
        changes = run and word.speaker not in (None, run[0].speaker)
        is_over = run and (
            ends_sentence(str(run[-1].text).strip()) or len(run) >= _MAX_SENTENCE_WORDS
        )
        if run and (pauses or changes or is_over):
            yield joined(run)
            run = []
        run.append(word)
        paused_ms = end_ms
    if run:
        yield joined(run)


def joined(words: Sequence[Speech]) -> Speech:
    """One utterance, with no space before punctuation or in scripts that have none."""
    pieces = filter(None, ((scalar_text(word.text) or "").strip() for word in words))
    text = _NEEDLESS_SPACE.sub("", "\0".join(pieces)).replace("\0", " ")
    timed = [word for word in words if word.start is not None] or words
    first, last = timed[0], timed[-1]
    end, start, length = last.end, number(last.start), number(last.duration)
    if end is None and start is not None and length is not None:
        end = start + length
    return first._replace(text=text, end=end, speaker=words[0].speaker, duration=None)


def transcript_of(
    speech: Sequence[Speech],
    unit: str,
    collector: Collector,
    dialect: str,
    *,
    hold_names: bool = False,
) -> Transcript:
    """Speech keeps the file's order, unless the file lists one channel or speaker after another."""
    speech = _with_channels_apart(speech)
    clock = Clock(speech, unit)
    if clock.is_wall:
        collector.inferred["times"] = "by the clock, counted from the first"
    spans = [clock.span(said) for said in speech]
    order = list(range(len(speech)))
    if _has_tracks(speech):
        order = by_time([end_ms if start_ms is None else start_ms for start_ms, end_ms in spans])
    for index in order:
        said, (start_ms, end_ms) = speech[index], spans[index]
        text, speaker = scalar_text(said.text), scalar_text(said.speaker)
        if text is None and said.text is not None:
            raise InputError(
                f"has a list or an object as the text of entry {index + 1}. Export it again."
            )
        if (start_ms is None) != (said.start is None) or (end_ms is None and said.end is not None):
            collector.notice("left out a time that is negative or not a number", said.line)
        if speaker is None and said.speaker is not None:
            collector.notice("left out a speaker that is a list or an object")
        collector.add(text or "", start_ms, end_ms, speaker, said.line, scalar_text(said.raw_text))
    if hold_names:
        collector.hold_names()
    return collector.finish(dialect)


def _with_channels_apart(speech: Sequence[Speech]) -> Sequence[Speech]:
    """Speakers named by channel, where they have no name or each channel numbers its own."""
    voices = {(str(said.channel), scalar_text(said.speaker)) for said in speech if said.text}
    per_channel = Counter(channel for channel, _ in voices)
    if len(per_channel) < 2:
        return speech
    per_label = Counter(label for _, label in voices if label)
    is_shared = any(
        channels > 1 and (label.isdecimal() or len(label) == 1 or is_numbered(label))
        for label, channels in per_label.items()
    )

    def named(said: Speech) -> Speech:
        if said.channel is None or (said.speaker is not None and not is_shared):
            return said
        channel = f"ch_{str(said.channel).removeprefix('ch_')}"
        is_alone = said.speaker is None or per_channel[str(said.channel)] == 1
        return said._replace(speaker=channel if is_alone else f"{channel}_{said.speaker}")

    return list(map(named, speech))


def _has_tracks(speech: Sequence[Speech]) -> bool:
    if any(said.channel != speech[0].channel for said in speech):
        return True
    runs = [speaker for speaker, _ in groupby(str(said.speaker) for said in speech)]
    return 1 < len(runs) == len(set(runs)) < len(speech) / 2
