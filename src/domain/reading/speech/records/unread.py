"""What a file of records holds besides the speech that was read from it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from attrs import evolve

from ....model.notice import Notice
from ....model.transcript import Transcript, speaker_counts
from ...content.ledger import Ledger
from ..times.stamps import is_stamp
from .fields import Roles, hint, name_words
from .values import RawRecord, number

LINE = "\0line"
"""The key under which a record may give its line in the file."""

# Names of fields that serve the program that wrote them.
_BOOKKEEPING = frozenset(
    """avatar bot channel color conf confidence count cue edited guid icon id ids idx image index
    kind lang language line locale n no num number prob probability row score seek segment seq
    sequence subtype team token tokens turn type uid unnamed uuid""".split()  # noqa: SIM905
)
# Other guesses at the same speech, and other spellings of it.
_OTHER_HEARINGS = frozenset(["alternatives", "nbest", "lexical", "itn", "maskeditn", "raw_text"])
_PROSE = re.compile(r"\w\S*+\s++\S++\s++\w|[\u0e00-\u0eff\u3040-\u9fff]{6}")
_NOT_LETTERS = re.compile(r"[\W_]+")
_OPENING_CHARS = 200
_TEXTS_TO_PROBE = 20
_PROBES = 5
_PROBE_CHARS = 16
_MAX_PLACES = 200
_MAX_NAMED = 5
_MAX_NAME_CHARS = 40


def further_fields(sample: Sequence[RawRecord], roles: Roles) -> list[str]:
    """The fields with no role that say something of their own about each record."""
    fields = dict.fromkeys(field for record in sample for field in record)
    return [
        field
        for field in fields
        if field not in (LINE, *roles.values()) and _has_content(field, sample, roles)
    ]


def with_unread(
    transcript: Transcript,
    root: object,
    ledger: Ledger,
    text_field: str = "",
    further: Sequence[str] = (),
    *,
    is_rest: bool = False,
) -> Transcript:
    """`transcript`, with a warning that names `further` and each place whose text it lacks.

    Every string of `root` is accounted for, but those of the place that the speech was read from.
    The check for loss answers for these. With `is_rest`, `root` does not hold that place.
    """
    found = _strings_by_place(root)
    read = {segment.text for segment in transcript.segments}
    matches = {place: sum(t.strip() in read for t in texts) for place, texts in found.items()}
    best = max(matches, key=matches.__getitem__, default="")
    is_read = not is_rest and bool(found) and 2 * matches[best] > max(len(read), len(found[best]))
    if is_read:
        del found[best]
    kept = [transcript.title or "", *(segment.text for segment in transcript.segments)]
    letters = cache(lambda: _letters("".join([*kept, *speaker_counts(transcript.segments)])))
    places = list(further)
    for place, texts in found.items():
        unread = _prose(place, texts, text_field, read)
        if place in further or (unread and not _repeats(unread, letters())):
            places.append(place)
            ledger.drop("other_fields", " ".join(texts))
        else:
            ledger.account_for(" ".join(texts))
    report = ledger.report()
    if not (is_read or is_rest):
        report = evolve(report, unchecked=["speech that the file lists word by word"])
    notices = [*transcript.notices, *_left_out(list(dict.fromkeys(places)))]
    return evolve(transcript, notices=notices, dropped=dict(+ledger.dropped), report=report)


def _left_out(places: Sequence[str]) -> list[Notice]:
    names = ", ".join(repr(place[-_MAX_NAME_CHARS:]) for place in places[:_MAX_NAMED])
    more = f" and {len(places) - _MAX_NAMED} more" if len(places) > _MAX_NAMED else ""
    message = f"left out what is in {names}{more}. To keep it all, use --format text"
    return [Notice(message)] if places else []


def _has_content(field: str, sample: Sequence[RawRecord], roles: Roles) -> bool:
    if name_words(field) & _BOOKKEEPING or any(
        hint(r, field) for r in ("start", "end", "duration")
    ):
        return False
    values = ["" if (value := record.get(field)) is None else str(value) for record in sample]
    if len(set(values)) < 2:
        return False
    if hint("speaker", field):  # Another name for the same person.
        voices = [str(record.get(roles.get("speaker", ""))) for record in sample]
        pairs = {(voice, value) for voice, value in zip(voices, values, strict=True) if value}
        if len(pairs) == len(dict(pairs)):
            return False
    filled = [value for value in values if value not in ("", "True", "False")]
    if all(map(str.isdecimal, filled)):  # A rating recurs, and a row's number does not.
        return 0 < len(set(filled)) < len(filled)
    return any(
        _letters(value) not in _letters(str(record.get(roles["text"])))
        for value, record in zip(values, sample, strict=True)
        if value not in ("True", "False") and number(value) is None and not is_stamp(value)
    )


def _strings_by_place(root: object) -> dict[str, list[str]]:
    found: defaultdict[str, list[str]] = defaultdict(list)
    # All the values of one place go together, so that a long list costs few steps.
    pending: list[tuple[str, Iterable[object]]] = [("", [root])]
    while pending:
        place, values = pending.pop()
        inner: defaultdict[str, list[object]] = defaultdict(list)
        items: list[object] = []
        for value in values:
            if isinstance(value, str):
                found[place].append(value)
            elif isinstance(value, list):
                items += value
            elif isinstance(value, dict):
                for key, item in value.items():
                    if isinstance(item, str | list | dict):
                        inner[key if key in inner or len(inner) < _MAX_PLACES else "*"].append(item)
        if items:
            pending.append((place, items))
        pending += [(f"{place}.{key}".lstrip("."), below) for key, below in reversed(inner.items())]
    return found


def _prose(place: str, texts: Sequence[str], text_field: str, read: set[str]) -> list[str]:
    """Prose, and whatever is named as the speech is, that is not plainly a segment."""
    keys = place.split(".")
    if not _OTHER_HEARINGS.isdisjoint(map(str.lower, keys)):
        return []
    is_speech = keys[-1] == text_field.rpartition(".")[2]
    return [
        text
        for text in texts
        if (is_speech or _PROSE.search(text, 0, _OPENING_CHARS))
        if text.strip() not in read and not is_stamp(text)
    ]


def _repeats(texts: Sequence[str], letters: str) -> bool:
    """Whether `texts` only say again what `letters` do. A search is slow, so a few must tell."""
    for text in map(_letters, texts[:: len(texts) // _TEXTS_TO_PROBE + 1]):
        starts = range(0, max(len(text) - _PROBE_CHARS, 0) + 1, len(text) // _PROBES + 1)
        if 2 * sum(text[at : at + _PROBE_CHARS] in letters for at in starts) < len(starts):
            return False
    return True


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).lower()
