"""JSON as chunkfit writes it: readable, and with one record a line."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping

_ENCODE = json.JSONEncoder(ensure_ascii=False).encode
# Valid in JSON as they are, but some readers take them for line ends, and terminals for commands.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029]")
_LONGEST_LINE = 1_900


def json_line(value: object) -> str:
    """`value` on one line, with non-ASCII text unescaped."""
    line = _ENCODE(value)
    if line.isascii() and "\x7f" not in line:
        return line
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", line)


def json_tables(
    head: Mapping[str, object], tables: Mapping[str, Iterable[object]]
) -> Iterator[str]:
    """The pieces of an object with a line per field of `head`, and then a line per row."""
    yield "{\n"
    for key, value in head.items():
        yield f"{json_line(key)}: {_in_short_lines(value)},\n"
    for place, (name, rows) in enumerate(tables.items(), 1):
        yield f"{json_line(name)}: ["
        for number, row in enumerate(rows):
            yield f"{',' if number else ''}\n{_in_short_lines(row)}"
        yield "\n]}\n" if place == len(tables) else "\n],\n"


def _in_short_lines(value: object) -> str:
    """Return `value` as JSON, with a line per member if long: some agents cut lines at 2,000."""
    line = json_line(value)
    if len(line) <= _LONGEST_LINE or not isinstance(value, dict | list):
        return line
    if isinstance(value, dict):
        members = (f"{json_line(key)}: {_in_short_lines(item)}" for key, item in value.items())
        return "{" + ",\n ".join(members) + "}"
    return "[" + ",\n ".join(map(_in_short_lines, value)) + "]"
