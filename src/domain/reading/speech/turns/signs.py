"""Whether turns are a conversation, or a document that only has labels or times in it.

Each sign is a number from 0 to 1, and has a weight. The sum decides. No sign is a veto, and those
that look at words or capitals are too light to decide alone.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from ....model.read_report import SignOfSpeech
from ..evidence import (
    OPENING_CHARS,
    Verdict,
    asks,
    is_personal,
    program_share,
    share,
    templated_share,
)
from ..lines import ends_sentence
from ..names import is_common, is_full_name, is_name, is_numbered
from .rows import RowKind
from .scan import ScannedTurns
from .scanner import NUMBERED_PART, RESUMPTION, Turn

_TURNS_WEIGHED = 150
_LONGEST_TURN = 6000
_LONGEST_TIMED_TURN = 50_000
_LEAST_RECURRING_SHARE = 0.3
_FREE_NOTES = 500


class Weighing(NamedTuple):
    """A verdict, and the signs that decided it."""

    verdict: Verdict
    signs: Sequence[SignOfSpeech]
    is_weak: bool = False
    """Whether it is a transcript by little, though it has turns enough to show more."""


class _Facts:
    """What the signs are read from."""

    def __init__(self, scan: ScannedTurns) -> None:
        self.scan = scan
        self.all = [turn for turn in scan.turns if turn.opening and turn.said]
        self.turns = self.all[:_TURNS_WEIGHED]
        self.texts = [_outline(turn) for turn in self.turns]
        self.names = [t.speaker for t in self.turns if t.speaker and t.opening is not RESUMPTION]
        self.counts = Counter(self.names)
        self.sizes: Counter[str | None] = Counter()
        for turn in self.all:
            self.sizes[turn.speaker] += sum(len(row.text) for row in turn.said)
        self.is_diarised = share(map(is_numbered, self.names)) >= 0.5
        self.voices = [name for name, _ in groupby(self.names)]
        times = scan.timeline.all_ms(turn.start for turn in self.turns)
        self.timed = [
            (ms, turn) for ms, turn in zip(times, self.turns, strict=True) if ms is not None
        ]
        self.steps = [b - a for (a, _), (b, _) in pairwise(self.timed)]
        self.is_wall = scan.timeline.origin_ms is not None
        self.is_signed = scan.ledger.dropped["exporter_lines"] > 0
        # One time shows nothing, unless a recorder wrote it or it heads a turn at the very start.
        self.is_headed = bool(scan.style and scan.style.time and scan.style.alone)
        is_start = self.is_headed and any(ms < 60_000 for ms, _ in self.timed)
        is_timed = self.steps or self.is_signed or is_start
        self.timed_share = _ramp(len(self.timed) / len(self.turns), 0, 0.5) if is_timed else 0.0


def _outline(turn: Turn) -> str:
    """How a turn starts and ends."""
    prose = [row.text for row in turn.said if row.kind is RowKind.TEXT] or [turn.said[0].text]
    text = prose[0] if len(prose) == 1 else f"{prose[0]} {prose[-1]}"
    half = OPENING_CHARS // 2
    return text if len(text) <= OPENING_CHARS else f"{text[:half]} {text[-half:]}"


def _ramp(value: float, low: float, high: float) -> float:
    """0 up to `low`, 1 from `high` on, and a straight line between."""
    return min(max((value - low) / (high - low), 0.0), 1.0)


def _recurring(facts: _Facts) -> float:
    return share(facts.counts[name] > 1 for name in facts.names)


def _taking_turns(facts: _Facts) -> float:
    """Voices come back, and mostly soon."""
    voices = facts.voices
    returns = [name in voices[max(at - 4, 0) : at] for at, name in enumerate(voices)][2:]
    return _ramp(share(returns), 0, 0.5) * _ramp(len(voices) / len(facts.turns), 0, 0.15)


def _regular_speakers(facts: _Facts) -> float:
    """Sentences follow names that come back often, and not in a form's fixed round."""
    is_fixed_round = len(facts.counts) > 2 and len(set(pairwise(facts.voices))) <= len(facts.counts)
    if is_fixed_round or _weak_marks(facts):
        return 0
    regular = max(
        share(is_full_name(name) and facts.counts[name] > 1 for name in facts.names),
        share(is_name(name) and facts.counts[name] > 3 for name in facts.names) / 2,
    )
    return regular * _ramp(share(map(ends_sentence, facts.texts)), 0.3, 0.8) * _taking_turns(facts)


def _personal(facts: _Facts) -> float:
    return _ramp(share(map(is_personal, facts.texts)), 0.03, 0.35)


def _interview(facts: _Facts) -> float:
    """Named people ask or address the main voice. Then long answers do not count against them."""
    named = share(is_name(name) and facts.counts[name] > 1 for name in facts.names)
    ((main_voice, _),) = facts.sizes.most_common(1)
    others = (t for t in facts.turns if t.speaker != main_voice and t.opening is not RESUMPTION)
    asking = share(asks(turn.text) or is_personal(turn.text) for turn in others)
    return min(_ramp(named, 0.5, 0.9), _ramp(asking, 0.15, 0.4), _personal(facts))


def _outside_turns(facts: _Facts) -> float:
    """Text that is in no turn, or in one that is far too long."""
    sizes = [sum(len(row.text) for row in turn.said) for turn in facts.all]
    limits = (_LONGEST_TIMED_TURN if turn.start else _LONGEST_TURN for turn in facts.all)
    spoken = sum(map(min, sizes, limits))
    notes = [row.text for turn in facts.scan.turns if not turn.opening for row in turn.said]
    sentences = sum(len(note) for note in notes if len(note) > 20 and ends_sentence(note))
    other = sum(sizes) - spoken + max(sentences, sum(map(len, notes)) - _FREE_NOTES)
    return other / (spoken + other)


def _loose_text(facts: _Facts) -> float:
    """Paragraphs and listings below a label, which may as well be a document's own."""
    loose = total = 0
    for turn in facts.turns:
        is_loose = turn.opening is RESUMPTION
        for at, row in enumerate(turn.said):
            is_new_paragraph = at > 0 and row.gap >= max(turn.row.gap, 1)
            is_loose = is_loose or is_new_paragraph or row.kind is RowKind.CODE
            total += len(row.text)
            if is_loose and turn.start is None:
                loose += len(row.text)
    return loose / total * (1 - max(share(map(is_full_name, facts.names)), _interview(facts)))


def _answers(facts: _Facts) -> float:
    """A question is followed by another voice, or by the next time."""
    pairs = zip(facts.texts, facts.turns, facts.turns[1:], strict=False)
    answered = (asks(text) and (a.speaker != b.speaker or not a.speaker) for text, a, b in pairs)
    return _ramp(share(answered), 0, 0.1)


def _varied_lengths(facts: _Facts) -> float:
    sizes = sorted(sum(len(row.text) for row in turn.said) for turn in facts.turns)
    shortest, longest = sizes[len(sizes) // 10], sizes[-1 - len(sizes) // 10]
    return _ramp(longest / shortest, 1.5, 6)


def _replies(facts: _Facts) -> float:
    """A word or two and a full stop, among longer turns."""
    brief = share(
        len(text) <= 12 and text.count(" ") < 2 and ends_sentence(text) for text in facts.texts
    )
    return _ramp(brief, 0, 0.1) if brief < 0.8 else 0


def _one_side_asks(facts: _Facts) -> float:
    """A label asks in each turn or in none: an FAQ or a form, unless the labels are names."""
    asked = Counter(
        t.speaker for t, text in zip(facts.turns, facts.texts, strict=True) if asks(text)
    )
    is_one_sided = asked.items() < facts.counts.items() and bool(asked)
    return share(map(is_common, facts.names)) if is_one_sided else 0


def _only_numbers_differ(facts: _Facts) -> float:
    is_one_text = len(set(facts.texts)) == 1 < len(facts.texts)
    return 1 if is_one_text else _ramp(templated_share(facts.texts), 0.1, 0.6)


def _one_voice(facts: _Facts) -> float:
    largest_share = max(facts.sizes.values()) / facts.sizes.total()
    return _ramp(largest_share, 0.9, 0.97) * (1 - max(facts.timed_share, _interview(facts)))


def _pace(facts: _Facts) -> float:
    """The time up to the next turn is about what it takes to say this one."""
    paces = [
        len(turn.text) * 1000 / step
        for (_, turn), step in zip(facts.timed, facts.steps, strict=False)
        if step > 0
    ]
    return share(1.5 <= pace <= 40 for pace in paces) * facts.timed_share


def _from_the_start(facts: _Facts) -> float:
    """A recording starts near zero, and has a clock or spans. `5 min` also opens a recipe."""
    first_ms, turn = facts.timed[0] if facts.timed else (0, facts.turns[0])
    is_clock = ":" in (turn.start or "") or turn.end is not None
    return facts.timed_share if is_clock and first_ms <= 300_000 and not facts.is_wall else 0


def _planned(facts: _Facts) -> float:
    """Times are round or hours apart, as those of events and diaries are."""
    steps = [step for step in facts.steps if step]
    if len(steps) < (2 if facts.names else 1):
        return 0
    has_no_seconds = all((turn.start or "").count(":") == 1 for _, turn in facts.timed)
    unit_ms = 60_000 if facts.is_wall else 1000
    is_round = all(step % (5 * unit_ms) == 0 for step in steps) and median(steps) >= 15 * unit_ms
    return 1 if has_no_seconds and is_round else _ramp(median(steps), 1_200_000, 3_600_000)


def _counting(facts: _Facts) -> float:
    """The times only count up, as the numbers of verses do."""
    is_counting = len(facts.steps) > 1 and share(step == 1000 for step in facts.steps) > 0.7
    return 1 if is_counting and len(facts.counts) < 2 and median(map(len, facts.texts)) > 18 else 0


def _headed(facts: _Facts) -> float:
    """Score labels and times above the speech. A log or a timetable has all on one line."""
    style = facts.scan.style
    return facts.timed_share if facts.is_headed and style and not style.lead else 0


def _components(facts: _Facts) -> float:
    """Logs and changelogs have labels in lower case as chats do, but nobody asks or answers."""
    is_addressed = any(asks(text) or is_personal(text) for text in facts.texts) or _replies(facts)
    return 0 if is_addressed else share(map(str.islower, facts.names))


def _weak_marks(facts: _Facts) -> float:
    style = facts.scan.style
    return 1 if style and not style.is_marked else 0


def _in_list(facts: _Facts) -> float:
    style = facts.scan.style
    listed = 1 if style and style.lead == "-" else share(t.said[0].bullet for t in facts.turns)
    return listed * (1 - facts.timed_share)


def _parts(facts: _Facts) -> float:
    """Rows such as `SCENE II.` divide a text whose names are hardly marked, as a play's are."""
    headings = (turn.row.text for turn in facts.scan.turns if not turn.opening)
    return _weak_marks(facts) if len(list(filter(NUMBERED_PART.fullmatch, headings))) > 1 else 0


SIGNS: Sequence[tuple[str, float, Callable[[_Facts], float]]] = (
    ("labels recur", 0.5, _recurring),
    ("labels take turns", 1.0, _taking_turns),
    ("questions are answered", 3.5, _answers),
    ("turns are short and long", 1.0, _varied_lengths),
    (
        "times run forward",
        1.0,
        lambda f: _ramp(share(s >= 0 for s in f.steps), 0.6, 0.9) * f.timed_share,
    ),
    ("some turns are brief replies", 2.0, _replies),
    ("a name and a time head each turn", 1.5, _headed),
    ("times keep the pace of speech", 2.0, _pace),
    ("times start near zero", 0.5, _from_the_start),
    ("words are personal", 2.0, _personal),
    ("labels are full names", 0.5, lambda f: share(map(is_full_name, f.names))),
    ("named people speak again and again", 1.0, _regular_speakers),
    ("labels are a diariser's", 3.0, lambda f: 1 if f.is_diarised else 0),
    ("a recorder signed it", 1.5, lambda f: 1 if f.is_signed else 0),
    (
        "lines are numbered",
        3.5,
        lambda f: _answers(f) if f.scan.ledger.dropped["line_numbers"] else 0,
    ),
    ("text stands outside turns", -9.0, lambda f: _ramp(_outside_turns(f), 0.1, 0.7)),
    ("paragraphs have no label", -7.5, _loose_text),
    (
        "fields stand inside turns",
        -10.0,
        lambda f: _ramp((f.scan.fields - 2) / len(f.all), 0.1, 0.5),
    ),
    ("only one label ever asks", -3.0, _one_side_asks),
    ("labels name no people, and address nobody", -5.5, _components),
    ("one voice says nearly all", -6.5, _one_voice),
    ("labels are common words", -3.5, lambda f: _ramp(share(map(is_common, f.names)), 0.3, 1)),
    ("labels are hardly marked", -1.0, _weak_marks),
    ("turns are items of a list", -1.5, _in_list),
    ("words are a program's", -3.0, lambda f: _ramp(program_share(f.texts), 0.05, 0.35)),
    ("turns differ only in numbers", -5.0, _only_numbers_differ),
    ("times are planned or far apart", -4.0, _planned),
    ("times only count up", -3.5, _counting),
    ("times come in bursts", -3.0, lambda f: _ramp(share(abs(s) < 200 for s in f.steps), 0.3, 0.8)),
    ("the text has numbered parts", -7.0, _parts),
)
FOR_TRANSCRIPT = 3.0
_FOR_CERTAINTY = 4.0
_FOR_DOUBT = 0.5
_AGAINST_CUTTING_ONLY = (_one_voice, _loose_text, _parts)
"""Signs that a text is better cut as a document, though people may well speak in it."""
_ENOUGH_TO_BE_SURE = 15


def weigh(scan: ScannedTurns) -> Weighing:
    """The verdict on `scan`. It is near the line only if labels take turns, or times run on."""
    if not any(turn.opening and turn.said for turn in scan.turns):
        return Weighing(Verdict.DOCUMENT, [])
    facts = _Facts(scan)
    found = {
        read: SignOfSpeech(name, round(weight * read(facts), 1)) for name, weight, read in SIGNS
    }
    signs = sorted((sign for sign in found.values() if sign.weight), key=lambda sign: -sign.weight)
    total = round(sum(sign.weight for sign in signs), 1)
    # A form has labels too, but uses each about once.
    has_voices = facts.timed or facts.is_diarised or _recurring(facts) >= _LEAST_RECURRING_SHARE
    if total >= FOR_TRANSCRIPT and has_voices:
        is_weak = total < _FOR_CERTAINTY and len(facts.all) >= _ENOUGH_TO_BE_SURE
        return Weighing(Verdict.TRANSCRIPT, signs, is_weak)
    total -= sum(found[read].weight for read in _AGAINST_CUTTING_ONLY) / 3
    is_near = total >= _FOR_DOUBT and (
        _taking_turns(facts) > 0.5
        or (_recurring(facts) > 0 and total >= _FOR_CERTAINTY)
        or _from_the_start(facts) > 0.5
        or (facts.timed_share > 0.5 and _answers(facts) > 0.5)
    )
    return Weighing(Verdict.NEAR_THE_LINE if is_near else Verdict.DOCUMENT, signs)
