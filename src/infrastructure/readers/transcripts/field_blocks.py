"""Records with a line for each field: `Speaker: Ann`, `Start: 0:05`, `Text: Hello`."""

import re
from collections.abc import Iterator
from itertools import islice

from ....domain.reading.speech.lines import NumberedLine, filled_lines
from ....domain.reading.speech.records.fields import Roles, hint, surely_names_speakers
from ....domain.reading.speech.records.table import SAMPLE_SIZE, Records, table_of
from ....domain.reading.speech.records.unread import LINE
from ....domain.reading.speech.records.values import RawRecord

_FIELD = re.compile(r"([A-Za-z]++(?:[ _][A-Za-z]++)?):(?!\S)\s*+")
_RULE = re.compile(r"[-=_*]{3,}")
_LINES_TO_JUDGE = 40
_CHARS_TO_JUDGE = 8000
_MIN_FIELD_SHARE = 0.6


def find_field_blocks(text: str, stated: Roles) -> Records | None:
    """The records of `text`, if its lines are fields that name a speaker and speech in turn."""
    top = list(islice(filled_lines(text[:_CHARS_TO_JUDGE]), _LINES_TO_JUDGE))
    keys = [field[1] for line in top if (field := _FIELD.match(line.text))]
    recurring = [key for key in keys if keys.count(key) > 1]
    names = list(dict.fromkeys(recurring))
    speakers = set(filter(surely_names_speakers, names))
    has_text = any(hint("text", name) for name in names if name not in speakers)
    if not (speakers and has_text) or len(recurring) < _MIN_FIELD_SHARE * len(top):
        return None
    first = next(n for n, line in enumerate(top) if line.text.startswith(f"{names[0]}:"))

    def records() -> Iterator[RawRecord]:
        return _records(islice(filled_lines(text), first, None), names)

    table = table_of("", records, list(islice(records(), SAMPLE_SIZE)), stated)
    return table and table._replace(title=top[:first], syntax=names)


def _records(lines: Iterator[NumberedLine], names: list[str]) -> Iterator[RawRecord]:
    """A field that comes again starts a record. Any other line goes on with the speech."""
    speech = max(names, key=lambda name: (not surely_names_speakers(name), hint("text", name)))
    values: dict[str, list[str]] = {}
    begun = 0
    for line in lines:
        field = _FIELD.match(line.text)
        if field and field[1] in names:
            if field[1] == names[0] or field[1] in values.keys() - {speech}:
                if values:
                    yield _record(values, begun)
                values, begun = {}, line.number
            values.setdefault(field[1], []).append(line.text[field.end() :])
        elif not _RULE.fullmatch(line.text):
            values.setdefault(speech, []).append(line.text)
    yield _record(values, begun)


def _record(values: dict[str, list[str]], line: int) -> RawRecord:
    return {**{name: " ".join(lines).strip() for name, lines in values.items()}, LINE: line}
