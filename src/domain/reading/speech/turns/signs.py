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
from ..evidence import OPENING_CHARS, Verdict, asks, is_personal, program_share, share
from ..lines import ends_sentence
from ..names import is_common, is_full_name, is_numbered
from .rows import RowKind
from .scan import ScannedTurns
from .scanner import NUMBERED_PART, Turn

_TURNS_WEIGHED = 150
_LONGEST_TURN = 6000
_LONGEST_TIMED_TURN = 50_000
_FREE_NOTES = 500
_NO_DIGITS = str.maketrans("", "", "0123456789")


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
        self.names = [turn.speaker for turn in self.turns if turn.speaker]
        self.counts = Counter(self.names)
        self.voices = [name for name, _ in groupby(self.names)]
        times = scan.timeline.all_ms(turn.start for turn in self.turns)
        self.timed = [
            (ms, turn) for ms, turn in zip(times, self.turns, strict=True) if ms is not None
        ]
        self.steps = [b - a for (a, _), (b, _) in pairwise(self.timed)]
        self.is_wall = scan.timeline.origin_ms is not None
        self.timed_share = _ramp(len(self.timed) / len(self.turns), 0, 0.5) * bool(self.steps)


def _outline(turn: Turn) -> str:
    """How a turn starts and ends."""
    prose = [row.text for row in turn.said if row.kind is RowKind.TEXT] or [turn.said[0].text]
    text = prose[0] if len(prose) == 1 else f"{prose[0]} {prose[-1]}"
    half = OPENING_CHARS // 2
    return text if len(text) <= OPENING_CHARS else f"{text[:half]} {text[-half:]}"


def _ramp(value: float, low: float, high: float) -> float:
    """0 up to `low`, 1 from `high` on, and a straight line between."""
    return min(max((value - low) / (high - low), 0.0), 1.0)


def _taking_turns(facts: _Facts) -> float:
    """Voices come back, and mostly soon."""
    voices = facts.voices
    returns = [name in voices[max(at - 4, 0) : at] for at, name in enumerate(voices)][2:]
    return _ramp(share(returns), 0, 0.5) * _ramp(len(voices) / len(facts.turns), 0, 0.15)


def _fixed_round(facts: _Facts) -> float:
    """Three labels or more always follow one another in the same order, as fields do."""
    pairs = Counter(pairwise(facts.names))
    likeliest = {name: count for (name, _), count in sorted(pairs.items(), key=lambda p: p[1])}
    regulars = [count for count in likeliest.values() if count > 2]
    is_round = len(regulars) > 2 and len(facts.voices) > 0.8 * len(facts.names)
    return _ramp(sum(regulars) / pairs.total(), 0.75, 0.95) if is_round else 0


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
        is_loose = False
        for above, row in pairwise([turn.said[0], *turn.said]):
            is_apart = row.gap >= max(turn.row.gap, 1) and row is not above
            is_loose = turn.start is None and (is_loose or is_apart or row.kind is RowKind.CODE)
            loose, total = loose + is_loose * len(row.text), total + len(row.text)
    return loose / total * (1 - share(map(is_full_name, facts.names)))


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
    return _ramp(brief, 0, 0.1) * (brief < 0.8)


def _one_side_asks(facts: _Facts) -> float:
    """Each turn of one label is a question, and the other has none: an FAQ, unless it has names."""
    asked = Counter(
        t.speaker for t, text in zip(facts.turns, facts.texts, strict=True) if asks(text)
    )
    is_one_sided = len(facts.counts) == 2 and asked.items() < facts.counts.items() and bool(asked)
    return is_one_sided * share(map(is_common, facts.names))


def _templates(facts: _Facts) -> float:
    """Turns differ only in their numbers."""
    texts = set(facts.texts)
    templates = {text.translate(_NO_DIGITS) for text in texts}
    is_one = len(templates) == 1 < len(facts.texts)
    return is_one or _ramp(1 - len(templates) / len(texts), 0.1, 0.6)


def _one_voice(facts: _Facts) -> float:
    sizes: Counter[str | None] = Counter()
    for turn in facts.all:
        sizes[turn.speaker] += sum(len(row.text) for row in turn.said)
    return _ramp(max(sizes.values()) / sizes.total(), 0.9, 0.97) * (1 - facts.timed_share)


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
    return (not facts.is_wall and first_ms <= 300_000 and is_clock) * facts.timed_share


def _planned(facts: _Facts) -> float:
    """Times are round or hours apart, as those of events and diaries are."""
    steps = [step for step in facts.steps if step]
    if len(steps) < 2 - (not facts.names):
        return 0
    has_no_seconds = all((turn.start or "").count(":") == 1 for _, turn in facts.timed)
    unit_ms = 60_000 if facts.is_wall else 1000
    is_round = all(step % (5 * unit_ms) == 0 for step in steps) and median(steps) >= 15 * unit_ms
    return max(has_no_seconds and is_round, _ramp(median(steps), 1_200_000, 3_600_000))


def _counting(facts: _Facts) -> float:
    """The times only count up, as the numbers of verses do."""
    is_counting = len(facts.steps) > 1 and share(step == 1000 for step in facts.steps) > 0.7
    return is_counting and len(facts.counts) < 2 and median(map(len, facts.texts)) > 18


def _headed(facts: _Facts) -> float:
    """They stand above the speech, where a log or a timetable has all on one line."""
    style = facts.scan.style
    return bool(style and style.time and style.alone and not style.lead) * facts.timed_share


def _components(facts: _Facts) -> float:
    """Logs and changelogs have labels in lower case as chats do, but nobody asks or answers."""
    is_addressed = any(asks(text) or is_personal(text) for text in facts.texts) or _replies(facts)
    return share(map(str.islower, facts.names)) * (not is_addressed)


def _weak_marks(facts: _Facts) -> float:
    style = facts.scan.style
    return style is not None and not style.is_marked


def _in_list(facts: _Facts) -> float:
    style = facts.scan.style
    is_item = style is not None and style.lead == "-"
    return (is_item or share(turn.said[0].bullet for turn in facts.turns)) * (1 - facts.timed_share)


def _parts(facts: _Facts) -> float:
    """Rows such as `SCENE II.` divide a text whose names are hardly marked, as a play's are."""
    headings = (turn.row.text for turn in facts.scan.turns if not turn.opening)
    return _weak_marks(facts) * (sum(bool(NUMBERED_PART.fullmatch(t)) for t in headings) > 1)


SIGNS: Sequence[tuple[str, float, Callable[[_Facts], float]]] = (
    ("labels recur", 1.0, lambda f: sum(n for n in f.counts.values() if n > 1) / len(f.turns)),
    ("labels take turns", 1.5, _taking_turns),
    ("there are many turns", 0.5, lambda f: _ramp(len(f.turns), 2, 20)),
    ("questions are answered", 3.5, _answers),
    ("turns are sentences", 0.5, lambda f: share(map(ends_sentence, f.texts))),
    ("turns are short and long", 1.0, _varied_lengths),
    (
        "times run forward",
        1.0,
        lambda f: _ramp(share(s >= 0 for s in f.steps), 0.6, 0.9) * f.timed_share,
    ),
    ("some turns are brief replies", 1.5, _replies),
    ("a name and a time head each turn", 1.5, _headed),
    ("times and names go together", 0.5, lambda f: f.timed_share * (len(f.counts) > 1)),
    ("times keep the pace of speech", 2.0, _pace),
    ("times start near zero", 1.0, _from_the_start),
    ("words are personal", 2.0, lambda f: _ramp(share(map(is_personal, f.texts)), 0.03, 0.35)),
    ("labels are full names", 1.0, lambda f: share(map(is_full_name, f.names))),
    ("labels are a diariser's", 3.0, lambda f: share(map(is_numbered, f.names)) >= 0.5),
    ("a recorder signed it", 1.5, lambda f: f.scan.ledger.dropped["exporter_lines"] > 0),
    (
        "lines are numbered",
        3.5,
        lambda f: (f.scan.ledger.dropped["line_numbers"] > 0) * _answers(f),
    ),
    ("text stands outside turns", -9.0, lambda f: _ramp(_outside_turns(f), 0.1, 0.7)),
    ("paragraphs have no label", -7.5, _loose_text),
    (
        "fields stand inside turns",
        -10.0,
        lambda f: _ramp((f.scan.fields - 2) / len(f.all), 0.1, 0.5),
    ),
    ("only one label ever asks", -3.0, _one_side_asks),
    ("labels name no people, and address nobody", -4.5, _components),
    ("one voice says nearly all", -6.5, _one_voice),
    ("labels come in a fixed round", -2.0, _fixed_round),
    ("labels are common words", -3.5, lambda f: _ramp(share(map(is_common, f.names)), 0.3, 1)),
    ("labels are hardly marked", -1.0, _weak_marks),
    ("turns are items of a list", -1.5, _in_list),
    ("words are a program's", -3.0, lambda f: _ramp(program_share(f.texts), 0.05, 0.35)),
    ("turns differ only in numbers", -5.0, _templates),
    ("times are planned or far apart", -4.0, _planned),
    ("times only count up", -3.5, _counting),
    ("times come in bursts", -2.5, lambda f: _ramp(share(abs(s) < 200 for s in f.steps), 0.3, 0.8)),
    ("the text has numbered parts", -7.0, _parts),
)
FOR_TRANSCRIPT = 4.5
FOR_CERTAINTY = 6.0
_FOR_DOUBT = 2.0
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
    if total >= FOR_TRANSCRIPT:
        is_weak = total < FOR_CERTAINTY and len(facts.all) >= _ENOUGH_TO_BE_SURE
        return Weighing(Verdict.TRANSCRIPT, signs, is_weak)
    total -= sum(found[read].weight for read in _AGAINST_CUTTING_ONLY) / 3
    is_near = total >= _FOR_DOUBT and (
        _taking_turns(facts) > 0.5
        or _from_the_start(facts) > 0.5
        or (facts.timed_share > 0.5 and _answers(facts) > 0.5)
    )
    return Weighing(Verdict.NEAR_THE_LINE if is_near else Verdict.DOCUMENT, signs)
