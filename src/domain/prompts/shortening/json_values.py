"""A JSON value with less in it. Long lists and strings give way first, and outer keys last."""

import json
from collections.abc import Sequence
from decimal import Decimal
from itertools import chain
from typing import Any, NamedTuple

from ...base.text.boundaries import last_grapheme, outside_number
from . import ranking
from .lines import LineShortener, gap_note

# All sizes are in characters, and only steer. What counts is the size of the final text.
_NOTE_SIZE = 24
_LEAST_USEFUL = 80
_SIZE_FOR_LINES = 300
# An inner object with more keys is a table of records, and gives way as a list does.
_MOST_FIELDS = 40
_ITEMS_SHOWN = 3
_WEIGHT_IF_ASKED = 8
_DEEPEST = 50
_GAP_KEY = "..."

_quoted = json.JSONEncoder(ensure_ascii=False).encode


def parsed_json(text: str) -> object | None:
    """Return the object, list or string that `text` is in JSON, if it is one."""
    text = text.removeprefix("\ufeff")
    if not text.lstrip().startswith(("{", "[", '"')):
        return None
    try:
        value: object = json.loads(text, parse_float=Decimal, parse_constant=Decimal)
    except (ValueError, ArithmeticError, RecursionError):
        return None
    return value


class _Members(NamedTuple):
    """What a list or an object holds, each with its key."""

    keys: Sequence[str]
    """The keys as they are written before a value. Empty in a list."""
    values: Sequence[Any]
    sizes: Sequence[int]
    asked: set[int]
    order: Sequence[int]
    """The members' indexes, the most important first."""
    total: int
    """The size of all of them."""


class JsonShortener:
    """Renders one value at any size."""

    def __init__(self, value: object, query: str | None, max_tokens: int) -> None:
        self._value = value
        self._query = query
        self._max_tokens = max_tokens
        self._members: dict[int, _Members] = {}
        self._lines: dict[int, LineShortener] = {}
        self.size = len(value) + 2 if isinstance(value, str) else self._members_of(value).total
        """The size at which nothing is left out."""

    def render(self, size: int) -> str:
        """Return the value as JSON of about `size` characters."""
        return self._rendered(self._value, size, 0)

    def _rendered(self, value: Any, room: int, depth: int) -> str:
        if isinstance(value, str):
            return _quoted(self._string(value, room))
        if not isinstance(value, dict | list):
            return str(value) if isinstance(value, Decimal) else _quoted(value)
        members = self._members_of(value)
        if depth > _DEEPEST:
            rooms = {}
        elif members.total <= room:
            rooms = dict(enumerate(members.sizes))
        elif isinstance(value, dict) and (depth == 0 or len(value) <= _MOST_FIELDS):
            rooms = _rooms_for_fields(members, room)
        else:
            rooms = _rooms_for_items(members, room)
        shown = {
            n: members.keys[n] + self._rendered(members.values[n], rooms[n], depth + 1)
            for n in sorted(rooms)
        }
        return _as_object(shown, value) if isinstance(value, dict) else _as_list(shown, len(value))

    def _string(self, text: str, room: int) -> str:
        if len(text) <= room + _NOTE_SIZE // 2:
            return text
        if room >= _SIZE_FOR_LINES:
            if id(text) not in self._lines:
                self._lines[id(text)] = LineShortener(
                    text, self._query, self._max_tokens // _ITEMS_SHOWN
                )
            return self._lines[id(text)].render(room)
        end = outside_number(text, last_grapheme(text, 0, room - _NOTE_SIZE, anchor=0) or 0)
        return min(text, text[:end] + gap_note(len(text) - end, "character"), key=len)

    def _members_of(self, value: Any) -> _Members:
        if id(value) not in self._members:
            is_object = isinstance(value, dict)
            keys = [f"{_quoted(key)}:" for key in value] if is_object else [""] * len(value)
            values = list(value.values()) if is_object else value
            texts = list(map(repr, values))
            sizes = list(map(len, texts))
            if is_object:
                texts = list(map(str.__add__, keys, texts))
            asked, errors = ranking.matching(texts, self._query), ranking.with_errors(texts)
            ends = [0, len(values) - 1] if values and not is_object else []
            telling = [*asked[:1], *ends[:1], *errors[:1], *ends[1:], *asked, *errors]
            order = list(dict.fromkeys(chain(telling, range(len(values)))))
            total = sum(sizes) + sum(map(len, keys)) + len(sizes) + 2
            self._members[id(value)] = _Members(keys, values, sizes, set(asked), order, total)
        return self._members[id(value)]


def _rooms_for_fields(members: _Members, room: int) -> dict[int, int]:
    """Give each key room for a note, as far as it goes, and share the rest fairly."""
    rooms = {}
    for index in members.order:
        least = min(members.sizes[index], _NOTE_SIZE)
        if (cost := len(members.keys[index]) + least + 1) > room:
            break
        rooms[index], room = least, room - cost
    weights = {index: _WEIGHT_IF_ASKED if index in members.asked else 1 for index in rooms}
    total_weight = sum(weights.values())
    for index in sorted(rooms, key=lambda n: members.sizes[n] / weights[n]):
        extra = min(members.sizes[index] - rooms[index], room * weights[index] // total_weight)
        rooms[index] += extra
        room, total_weight = room - extra, total_weight - weights[index]
    return rooms


def _rooms_for_items(members: _Members, room: int) -> dict[int, int]:
    """Take whole items while they fit. Large ones are shortened, so that a few are shown."""
    rooms = {}
    most = max(room // min(len(members.sizes), _ITEMS_SHOWN), _SIZE_FOR_LINES)
    for index in members.order:
        room -= len(members.keys[index]) + 1
        given = min(members.sizes[index], most, room)
        if given < min(members.sizes[index], _LEAST_USEFUL):
            break
        rooms[index], room = given, room - given
    return rooms


def _as_list(shown: dict[int, str], length: int) -> str:
    items, position = [], 0
    for index, item in [*shown.items(), (length, "")]:
        if index > position:
            items.append(_quoted(gap_note(index - position, "item")))
        items.append(item)
        position = index + 1
    return f"[{','.join(items[:-1])}]"


def _as_object(shown: dict[int, str], whole: dict[str, Any]) -> str:
    fields, gap_key = list(shown.values()), _GAP_KEY
    if missing := len(whole) - len(shown):
        while gap_key in whole:
            gap_key += "."
        fields.append(f"{_quoted(gap_key)}:{_quoted(gap_note(missing, 'key'))}")
    return f"{{{','.join(fields)}}}"
