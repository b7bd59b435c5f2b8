"""A list of records as speech: the unit of its times, and whether it is speech at all."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import log
from statistics import median
from typing import NamedTuple

from ....base.errors import InputError
from ....model.transcript import Transcript
from ..collector import Collector
from ..evidence import Verdict, is_talk, program_share
from ..lines import NumberedLine, ends_sentence
from ..names import is_full_name
from .fields import ROLES, Roles, hint, learn_roles, name_words, surely_names_speakers
from .unread import LINE, further_fields, with_unread
from .utterances import UNITS, Clock, Speech, is_unix_time, sentences, transcript_of, word_count
from .values import RawRecord, number

SAMPLE_SIZE = 300

_WORDS_PER_SECOND = 2.5
_LIKELY_PACE = (0.1, 15)
_MAX_CHAT_GAP_MS = 10 * 60_000
_MIN_FORWARD_SHARE = 0.7
_MAX_FIELD_CHARS = 40
_MAX_LONE_SECONDS = 200
_PROGRAM_SHARE = 0.5
_UNIT_WORDS = {
    **dict.fromkeys(("ms", "msec", "millis", "milliseconds"), "ms"),
    **dict.fromkeys(("sec", "secs", "seconds"), "s"),
    "ticks": "ticks",
}


class Records(NamedTuple):
    """Flat records, and what a sample of them shows."""

    path: str
    records: Callable[[], Iterable[RawRecord]]
    roles: Roles
    sample: Sequence[Speech]
    """Only those with words."""
    unit: str
    is_log: bool
    further: Sequence[str]
    """The fields with content that a transcript has no place for."""
    title: Sequence[NumberedLine] = ()
    doubt: str | None = None
    syntax: Sequence[str] = ()
    """Text that is neither a value nor a title: the names of columns or fields."""

    @property
    def texts(self) -> list[str]:
        return [str(said.text) for said in self.sample]

    @property
    def may_be_vouched_for(self) -> bool:
        """Whether it is enough that the user calls it a transcript."""
        is_plain = self.roles["text"] == "text" and self.path in ("", "segments")
        return is_plain or judge_table(self) is not Verdict.DOCUMENT

    @property
    def is_words(self) -> bool:
        """Whether a record is a word, and not an utterance."""
        single = sum(word_count(text) <= 2 and " " not in text.strip() for text in self.texts)
        return "start" in self.roles and single > 1 and single >= 0.9 * len(self.sample)


def table_of(
    path: str,
    records: Callable[[], Iterable[RawRecord]],
    sample: Sequence[RawRecord],
    stated: Roles,
) -> Records | None:
    """`None` if no field could be speech, or a stated one is missing."""
    fields = {field for record in sample for field in record}
    if any(stated[role] not in fields for role in ROLES if role in stated):
        return None
    roles = learn_roles([{f: v for f, v in r.items() if f != LINE} for r in sample], stated)
    speech = [said for said in _speech(sample, roles) if str(said.text or "").strip()]
    if not speech:
        return None
    unit = stated.get("unit") or _unit(speech, roles.get("start", ""))
    has_levels = any(name_words(field) & {"level", "levelname", "severity"} for field in fields)
    is_logged = has_levels or program_share([str(said.text) for said in speech]) > _PROGRAM_SHARE
    return Records(path, records, roles, speech, unit, is_logged, further_fields(sample, roles))


def _judge_speech(table: Records) -> Verdict:
    """Speech shows in its pace, in its speakers and in talk. Data seldom has two of these."""
    roles, sample, texts = table.roles, table.sample, table.texts
    if table.is_log or _counts_characters(sample):
        return Verdict.DOCUMENT
    clock = Clock(sample, table.unit)
    starts = [ms for said in sample if (ms := clock.span(said)[0]) is not None]
    steps = [later - earlier for earlier, later in pairwise(starts)]
    is_timed = bool(starts) and sum(step >= 0 for step in steps) >= _MIN_FORWARD_SHARE * len(steps)
    is_paced = is_timed and not clock.is_wall and _is_likely(_pace(sample, clock))
    counts = Counter(str(said.speaker) for said in sample if said.speaker is not None)
    converses = 1 < len(counts) <= 0.75 * counts.total()
    people = converses and 2 * sum(map(is_full_name, counts)) > len(counts)
    has_speakers = surely_names_speakers(roles.get("speaker"))
    has_text, has_start = hint("text", roles["text"]), hint("start", roles.get("start"))
    has_span = has_start and ("end" in roles or "duration" in roles)
    is_prose = 2 * sum(ends_sentence(text.strip()) for text in texts) >= len(texts)
    talks = len(texts) > 2 and is_talk(texts)
    is_lively = is_timed and bool(steps) and median(steps) <= _MAX_CHAT_GAP_MS
    if (
        (is_paced and has_text and (has_span or has_speakers))
        or (is_paced and (talks or (is_prose and (people or has_span))))
        or (is_paced and has_text and has_start and is_prose and converses)
        or (has_speakers and has_text and converses and (talks or is_prose or is_lively))
        or (is_lively and converses and (talks or (people and has_text and is_prose)))
        or (converses and talks and (has_speakers or (people and has_text and not clock.is_wall)))
    ):
        return Verdict.TRANSCRIPT
    is_named = has_text and (has_speakers or (is_paced and has_start))
    is_near = is_named or (converses and talks and not clock.is_wall)
    return Verdict.NEAR_THE_LINE if is_near else Verdict.DOCUMENT


def judge_table(table: Records, *, is_guess: bool = False) -> Verdict:
    """Whether the records are speech. Reviews and tickets have authors and dates too.

    So a guess gives up further fields only for named speakers, or the times of a recording.
    """
    verdict = _judge_speech(table)
    if not (is_guess and table.further):
        return verdict
    is_recorded = "start" in table.roles and not Clock(table.sample, table.unit).is_wall
    is_spoken = is_recorded or surely_names_speakers(table.roles.get("speaker"))
    if verdict is not Verdict.TRANSCRIPT or is_spoken:
        return verdict
    return Verdict.NEAR_THE_LINE if is_talk(table.texts) else Verdict.DOCUMENT


def read_table(
    table: Records,
    stated: Roles,
    collector: Collector,
    dialect: str,
    named: Callable[[Speech], Speech] | None = None,
    root: object = None,
) -> Transcript:
    """The speech in all of the records, which are in `root` if it is JSON.

    What was worked out is noted in `collector`.
    """
    speech: Iterable[Speech] = _speech(table.records(), table.roles)
    if named:
        speech = map(named, speech)
    collector.add_preamble(table.title)
    if table.doubt:
        collector.notice(table.doubt)
    if table.path:
        collector.inferred["records"] = table.path[:_MAX_FIELD_CHARS]
    fields = (
        f"{role}={table.roles[role][:_MAX_FIELD_CHARS]}" for role in ROLES if role in table.roles
    )
    collector.inferred["fields"] = ",".join(fields)
    if any(number(said.start) is not None for said in table.sample):
        collector.inferred["unit"] = table.unit
        clock = Clock(table.sample, table.unit)
        if not ("unit" in stated or clock.is_wall or _is_likely(_pace(table.sample, clock))):
            collector.notice(
                f"read the times as {table.unit}, though the pace of speech is odd. "
                "Settle it with --fields unit=s or unit=ms"
            )
    if table.is_words:
        collector.inferred["words"] = "joined into sentences"
        speech = sentences(speech, table.unit)
    holds = dialect != "whisperx"  # There, no speaker means that none was recognised.
    transcript = transcript_of(list(speech), table.unit, collector, dialect, hold_names=holds)
    further = [f"{table.path}.{field}".lstrip(".") for field in table.further]
    if root is None:
        collector.ledger.exempt(table.syntax)
        text = table.roles["text"]
        root = [{field: v for field, v in r.items() if field != text} for r in table.records()]
        return with_unread(transcript, root, collector.ledger, further=further, is_rest=True)
    return with_unread(transcript, root, collector.ledger, table.roles["text"], further)


def no_speech_field(what: str, stated: Roles) -> InputError:
    if stated.keys() - {"unit"}:
        return InputError(
            "has no records with all the fields that --fields names. Check each name.",
            "unsupported",
        )
    return InputError(
        f"is {what} with no field that holds speech. Name it with --fields text=FIELD, "
        "or use --format text to chunk it as a document.",
        "unsupported",
    )


def _speech(records: Iterable[RawRecord], roles: Roles) -> Iterable[Speech]:
    keys = [roles.get(role, "\0") for role in ("text", "start", "end", "speaker", "duration")]
    for record in records:
        text, start, end, speaker, length = (None if v == "" else v for v in map(record.get, keys))
        # A chat's channel has a name, and is no track of a recording.
        channel = record.get("channel") if number(record.get("channel")) is not None else None
        yield Speech(text, start, end, speaker, channel, length, None, record.get(LINE))


def _unit(speech: Sequence[Speech], field: str) -> str:
    """The unit that the field's name states, or else the one that gives the likeliest pace."""
    if named := sorted(name_words(field) & _UNIT_WORDS.keys()):
        return _UNIT_WORDS[named[0]]
    times = (number(time) for said in speech for time in (said.start, said.end))
    first = next((time for time in times if time is not None), None)
    if first is None:
        return "s"
    if wall := [unit for unit in UNITS if is_unix_time(first, unit)]:
        return wall[0]
    pace = _pace(speech, Clock(speech, "s"))
    if not pace:  # A lone time. Seconds come with a fraction, or are few.
        return "ms" if first.is_integer() and first > _MAX_LONE_SECONDS else "s"
    return min(UNITS, key=lambda u: abs(log(pace * UNITS["s"] / UNITS[u] / _WORDS_PER_SECOND)))


def _pace(speech: Sequence[Speech], clock: Clock) -> float | None:
    """The usual number of words a second, up to each record's end or else the next one's start."""
    spans = [clock.span(said) for said in speech]
    paces = []
    for said, (start, end), (following, _) in zip(
        speech, spans, [*spans[1:], (None, None)], strict=True
    ):
        until = following if end is None else end
        if start is not None and until is not None and until > start:
            paces.append(word_count(str(said.text)) * 1000 / (until - start))
    return median(paces) if paces else None


def _is_likely(pace: float | None) -> bool:
    return pace is None or _LIKELY_PACE[0] <= pace <= _LIKELY_PACE[1]


def _counts_characters(speech: Sequence[Speech]) -> bool:
    """Annotations have a start, an end and a text too."""
    spans = ((number(said.start), number(said.end), len(str(said.text))) for said in speech)
    return all(start is not None and end == start + size for start, end, size in spans)
