"""Which field of a list of records is the speech, which the times and which the speaker.

Values decide what a field can be. Its name only chooses among those that qualify.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from ....base.errors import ArgumentError, unknown_name
from ..lines import ends_sentence
from ..names import is_full_name
from ..times.stamps import SpeechTimeline, is_stamp
from .utterances import UNITS
from .values import RawRecord, number

Roles = Mapping[str, str]
"""The field for each role."""

ROLES = ("text", "start", "end", "duration", "speaker")

# For each role, the words that suggest it: the surest first.
_HINTS = {
    "text": "punctuated text transcript transcription utterance speech sentence dialogue dialog "
    "caption subtitle content body message msg line said word words phrase display token value",
    "start": "start begin starttime sttime st onset from offset timestamp ts timecode time t0 t "
    "sec seconds in at",
    "end": "end endtime entime stop finish until to t1 out",
    "duration": "duration dur length",
    "speaker": "speaker spk spkr talker who participant character actor voice person sender "
    "author username user nick name from role agent channel",
}
_RANKS = {role: hints.split() for role, hints in _HINTS.items()}
_SURE_SPEAKER_HINTS = _RANKS["speaker"][:7]
_NOT_TIMES = frozenset(
    [
        "id",
        "index",
        "idx",
        "no",
        "number",
        "n",
        "confidence",
        "score",
        "probability",
        "prob",
        "page",
    ]
)
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+[01]?|[A-Z]+(?![a-z])|\d+")
_MIN_SHARE = 0.75
_MAX_NAME_CHARS = 60


def stated_roles(pairs: Sequence[tuple[str, str]]) -> Roles:
    """The user's `fields`, in which `unit` stands for the unit of the times."""
    for role, name in pairs:
        if role not in (*ROLES, "unit"):
            raise unknown_name("role", role, (*ROLES, "unit"))
        if role == "unit" and name not in UNITS:
            raise unknown_name("unit", name, UNITS)
    if len(dict(pairs)) < len(pairs):
        raise ArgumentError("fields gives a role twice. Give each once.")
    return dict(pairs)


@lru_cache(maxsize=1024)
def name_words(field: str) -> frozenset[str]:
    """The words of a field's name, each also without the `s` of a plural."""
    words = [word.lower() for word in _NAME_WORD.findall(field)]
    return frozenset([*words, *(word.removesuffix("s") for word in words if len(word) > 3)])


def hint(role: str, field: str | None) -> int:
    """How strongly a field's name suggests `role`. 0 if it does not."""
    words, ranks = name_words(field or ""), _RANKS[role]
    if role == "start" and (hint("end", field) or hint("duration", field)):
        return 0
    if role == "end" and field and field.endswith(".1"):  # The second of a pair of times.
        return 1
    return max((len(ranks) - rank for rank, word in enumerate(ranks) if word in words), default=0)


def surely_names_speakers(field: str | None) -> bool:
    return not name_words(field or "").isdisjoint(_SURE_SPEAKER_HINTS)


def learn_roles(sample: Sequence[RawRecord], stated: Roles) -> Roles:
    """The roles that `stated` leaves open, as far as the flat records of `sample` show them."""
    columns: defaultdict[str, list[object]] = defaultdict(list)
    for record in sample:
        for field, value in record.items():
            if value is not None and value != "":
                columns[field].append(value)
    roles = {role: field for role, field in stated.items() if role in ROLES}
    times = {field: found for field, values in columns.items() if (found := _times(values))}

    def choose(role: str, fitness: Callable[[str], tuple[float, ...] | None]) -> None:
        fit = {f: key for f in columns if f not in roles.values() and (key := fitness(f))}
        if fit and role not in roles:
            roles[role] = max(fit, key=fit.__getitem__)

    sizes = {f: sum(len(v) for v in columns[f] if isinstance(v, str)) for f in columns}
    largest = max((size for f, size in sizes.items() if f not in times), default=0)
    choose("text", lambda f: None if f in times else _as_text(f, columns[f], sizes[f], largest))
    choose("start", lambda f: _as_start(f, times[f], len(sample)) if f in times else None)
    if (start := roles.get("start")) is None:
        choose("end", lambda f: (1,) if f in times and f.lower() == "end" else None)
    elif start in times:
        choose("end", lambda f: _as_end(f, start, sample) if f in times else None)
        if "end" not in roles:
            choose("duration", lambda f: (1,) if f in times and hint("duration", f) else None)
    choose("speaker", lambda f: _as_speaker(f, columns[f], is_numeric=f in times))
    return roles


def as_time(value: object) -> float | None:
    """A number that grows with the time, whatever its unit."""
    amount = number(value)
    if amount is None and isinstance(value, str) and is_stamp(stamp := value.strip()):
        elapsed = SpeechTimeline().ms(stamp)
        return SpeechTimeline(0).ms(stamp) if elapsed is None else elapsed
    return amount


def _times(values: Sequence[object]) -> list[float]:
    """The values as times, if enough of them are."""
    found = [time for time in map(as_time, values) if time is not None]
    return found if 2 * len(found) >= len(values) else []


def _as_text(
    field: str, values: Sequence[object], size: int, largest: int
) -> tuple[float, ...] | None:
    """A name that says so counts, unless another field has far more to say."""
    if not size:
        return None
    is_spaced = any(" " in str(value).strip() for value in values)
    is_named = bool(hint("text", field)) and not surely_names_speakers(field)
    is_named = is_named and name_words(field).isdisjoint({"id", "type", "url"})
    is_varied = len(set(map(str, values))) > len(values) / 2
    is_full = 2 * size >= largest
    return is_named and (is_full or is_varied), is_spaced and is_full, hint("text", field), size


def _as_start(field: str, times: Sequence[float], records: int) -> tuple[float, ...] | None:
    steps = [later - earlier for earlier, later in pairwise(times)]
    runs_forward = sum(step >= 0 for step in steps) >= _MIN_SHARE * len(steps)
    named = hint("start", field)
    if name_words(field) & _NOT_TIMES or hint("end", field) or hint("duration", field):
        return None
    varies = len(set(times)) > min(2, len(times) - 1) and (set(steps) != {1} or bool(named))
    if not (named or (runs_forward and varies and steps and 2 * len(times) > records)):
        return None
    if not named and (hint("speaker", field) or len(set(times)) < _MIN_SHARE * len(times)):
        return None
    return varies and runs_forward, varies, named, len(set(times)), -sum(times)


def _as_end(field: str, start: str, sample: Sequence[RawRecord]) -> tuple[float, ...] | None:
    """An end lies after its start and, unless its name tells, not far past the next start."""
    spans = [(as_time(record.get(start)), as_time(record.get(field))) for record in sample]
    known = [(begin, end) for begin, end in spans if begin is not None and end is not None]
    if named := hint("end", field):
        is_like_start = len(name_words(field) & name_words(start))
        return 1, is_like_start, named
    fits = sum(
        begin < end <= begin + 2 * (following - begin)
        for (begin, end), (following, _) in pairwise(known)
    )
    is_free = not (hint("duration", field) or name_words(field) & _NOT_TIMES)
    return (0, fits) if is_free and fits and fits >= _MIN_SHARE * (len(known) - 1) else None


def _as_speaker(
    field: str, values: Sequence[object], *, is_numeric: bool
) -> tuple[float, ...] | None:
    names = [str(value) for value in values if isinstance(value, str | int)]
    distinct = set(names)
    if name_words(field) & {"confidence", "score", "count", "color", "url", "avatar", "is"}:
        return None
    if not names or max(map(len, distinct)) > _MAX_NAME_CHARS or isinstance(values[0], bool):
        return None
    is_sure, named = surely_names_speakers(field), hint("speaker", field)
    people = 2 * sum(map(is_full_name, distinct)) > len(distinct)
    recurs = 1 < len(distinct) <= _MIN_SHARE * len(names)
    reads_as_names = not is_numeric and all(
        name[0].isupper() and not ends_sentence(name) for name in distinct
    )
    if not (is_sure or (named and (recurs or people)) or (recurs and (people or reads_as_names))):
        return None
    return is_sure, people, bool(named), "name" in name_words(field), not is_numeric, named
