"""The list of records that holds the speech, wherever it is in a JSON value."""

from collections.abc import Iterator, Sequence
from itertools import islice

from ....domain.reading.speech.evidence import Verdict
from ....domain.reading.speech.records.fields import Roles, hint
from ....domain.reading.speech.records.table import SAMPLE_SIZE, Records, judge_table, table_of
from ....domain.reading.speech.records.values import RawRecord
from .json_siblings import with_siblings

_MAX_DEPTH = 5
_MAX_LISTS = 50
_MAX_FIELDS = 200
_MIN_SPEECH_SHARE = 0.7
_USUAL_LISTS = ("", "segments", "utterances", "sentences", "paragraphs")


def find_table(root: object, stated: Roles) -> Records | None:
    """Of the lists that hold about all of the speech: one with speakers, and whole utterances."""
    found = list(islice(_tables(root, "", stated, _MAX_DEPTH), _MAX_LISTS))
    likely = [pair for pair in found if judge_table(pair[0]) is Verdict.TRANSCRIPT] or found
    most = max((size for _, size in likely), default=0)
    best = max(
        (table for table, size in likely if size >= _MIN_SPEECH_SHARE * most),
        key=lambda t: ("speaker" in t.roles, not t.is_words, t.path in _USUAL_LISTS),
        default=None,
    )
    return best and with_siblings(best, [table for table, _ in found], stated)


def _tables(value: object, path: str, stated: Roles, depth: int) -> Iterator[tuple[Records, float]]:
    """Each table at or below `value`, with about how many letters its speech has."""
    records = _as_records(value)
    if records and depth:
        sample = _sample(records)
        table = table_of(path, lambda: map(_flat, records), list(map(_flat, sample)), stated)
        if table and (key := _replies_key(sample, table.roles)):
            thread = _threaded(records, key)
            records, sample = thread, _sample(thread)
            table = table_of(path, lambda: map(_flat, thread), list(map(_flat, sample)), stated)
        if table:
            letters = sum(len(text) - text.count(" ") for text in table.texts)
            yield table, letters * len(records) / len(sample)
            if "start" in table.roles and hint("text", table.roles["text"]):
                return
        lists = {key: None for record in sample for key in record if _as_records(record[key])}
        for key in islice(lists, _MAX_LISTS):
            yield from _tables(
                _children(records, key), f"{path}.{key}".lstrip("."), stated, depth - 1
            )
    elif isinstance(value, dict) and depth:
        for key, inner in value.items():
            if isinstance(inner, dict | list):
                yield from _tables(inner, f"{path}.{key}".lstrip("."), stated, depth - 1)


def _as_records(value: object) -> list[RawRecord]:
    """The objects in a list, or under keys that only number them."""
    if isinstance(value, dict) and value and all(key.isdecimal() for key in value):
        value = list(value.values())
    if not isinstance(value, list) or not value or not isinstance(value[0], dict | list):
        return []
    return [
        item
        if isinstance(item, dict)
        else _numbered(item)
        if isinstance(item, list)
        else {"text": item}
        for item in value
        if item is not None
    ]


def _numbered(cells: Sequence[object]) -> RawRecord:
    return {str(column): cell for column, cell in enumerate(cells[:_MAX_FIELDS], 1)}


def _sample(records: Sequence[RawRecord]) -> list[RawRecord]:
    """The first records, and a few later ones, since a field may first appear late."""
    later = records[SAMPLE_SIZE :: max(len(records) // 20, 1)]
    return [*records[:SAMPLE_SIZE], *later]


def _children(records: Sequence[RawRecord], key: str) -> list[RawRecord]:
    """The records inside each record. They inherit its fields, such as the speaker."""
    children: list[RawRecord] = []
    for record in records:
        inherited = {
            f: v
            for f, v in _flat(record).items()
            if hint("speaker", f) and not f.startswith(f"{key}.")
        }
        children += [{**inherited, **child} for child in _as_records(record.get(key))]
    return children


def _replies_key(sample: Sequence[RawRecord], roles: Roles) -> str | None:
    """The field in which records hold others like them, that say something of their own."""
    if "speaker" not in roles:
        return None
    for record in sample:
        said = str(record.get(roles["text"]) or "")
        for key, value in record.items():
            if said and isinstance(value, list) and value and isinstance(value[0], dict):
                reply = _flat(value[0])
                # Words and other hearings have these fields too, but the same speaker.
                is_alike = all(field in reply for field in roles.values())
                if (
                    is_alike
                    and reply[roles["speaker"]] != _flat(record).get(roles["speaker"])
                    and str(reply[roles["text"]]).strip().lower() not in said.lower()
                ):
                    return key
    return None


def _threaded(records: Sequence[RawRecord], key: str) -> list[RawRecord]:
    """Each record, and then its replies."""
    thread: list[RawRecord] = []
    pending = list(reversed(records))
    while pending:
        record = pending.pop()
        thread.append({field: value for field, value in record.items() if field != key})
        pending += reversed(_as_records(record.get(key)))
    return thread


def _is_text_in_pieces(key: str, value: list[object]) -> bool:
    """Whether a list holds the lines of one utterance, or the names of who says it."""
    is_named = hint("speaker", key) or hint("text", key)
    is_text = bool(value) and all(isinstance(item, str) for item in value)
    return is_text and bool(is_named) and not key.lower().endswith(("words", "tokens"))


def _flat(record: RawRecord, depth: int = 2) -> RawRecord:
    """Inner fields get dotted names. Of a list, only a pair or the best alternative counts."""
    flat: dict[str, object] = {}
    for key, value in islice(record.items(), _MAX_FIELDS):
        inner = value
        if isinstance(value, list) and _is_text_in_pieces(key, value):
            inner = (", " if hint("speaker", key) else " ").join(map(str, value))
        elif isinstance(value, list):
            is_pair = len(value) == 2 and not isinstance(value[0], dict | list)
            kept = (
                value if is_pair else value[:1] if key.lower() in ("alternatives", "nbest") else []
            )
            inner = {str(index): item for index, item in enumerate(kept)}
        if not isinstance(inner, dict):
            flat[key] = inner
        elif depth:
            flat.update((f"{key}.{f}", v) for f, v in _flat(inner, depth - 1).items())
    return flat
