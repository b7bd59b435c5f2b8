"""The numbers that Word shows in front of list items and headings. The file does not hold them."""

import re
from xml.etree.ElementTree import Element

from ..converted.counting import numeral
from ..converted.xml import attribute, number

_KINDS = {
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
    "decimalZero": "01",
}
_PLACEHOLDER = re.compile(r"%([1-9])")
_LONGEST_PATTERN = 100


class Numbering:
    """Counts the items of each list, in the order in which they are asked for."""

    def __init__(self, root: Element) -> None:
        self._definitions = {attribute(d, "abstractNumId"): d for d in root.iter("abstractNum")}
        self._lists = {attribute(entry, "numId"): entry for entry in root.iter("num")}
        self._by_style = {
            attribute(link, "val"): name
            for name, definition in self._definitions.items()
            for link in definition.iter("styleLink")
        }
        self._opened: dict[str, tuple[dict[int, Element], dict[int, int]]] = {}
        self._counts: dict[str, dict[int, int]] = {}
        self._restarts: dict[tuple[str, int], int] = {}

    def next_marker(self, list_id: str, level: int) -> str:
        """The bullet or number of the next item. Empty if it has none."""
        if list_id not in self._lists:
            return ""
        if list_id not in self._opened:
            self._opened[list_id] = self._open(list_id)
        levels, counts = self._opened[list_id]
        if level not in levels or _setting(levels[level], "numFmt") == "bullet":
            return "-"

        def start(at: int) -> int:
            return number(levels[at].find("start"), "val", 1) if at in levels else 1

        def written(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            is_legal = levels[level].find("isLgl") is not None
            kind = "" if is_legal or at not in levels else _setting(levels[at], "numFmt")
            return "" if kind == "none" else numeral(counts[at], _KINDS.get(kind, "1"))

        following = counts[level] + 1 if level in counts else start(level)
        counts[level] = self._restarts.pop((list_id, level), following)
        for at in range(9):
            if at > level:
                counts.pop(at, None)
            else:
                counts.setdefault(at, start(at))
        pattern = _setting(levels[level], "lvlText")[:_LONGEST_PATTERN]
        return _PLACEHOLDER.sub(lambda p: written(p) if int(p[1]) <= level + 1 else "", pattern)

    def _open(self, list_id: str) -> tuple[dict[int, Element], dict[int, int]]:
        """Lists with one definition count on from each other, unless one says where it starts."""
        entry = self._lists[list_id]
        name = _setting(entry, "abstractNumId")
        definition = self._definitions.get(name, entry)
        name = self._by_style.get(_setting(definition, "numStyleLink"), name)
        levels = [*self._definitions.get(name, entry).iter("lvl"), *entry.iter("lvl")]
        for override in entry.iter("lvlOverride"):
            if (restart := override.find("startOverride")) is not None:
                self._restarts[list_id, number(override, "ilvl", 0)] = number(restart, "val", 1)
        return {number(e, "ilvl", 0): e for e in levels}, self._counts.setdefault(name, {})


def _setting(element: Element, name: str) -> str:
    return attribute(element.find(name), "val")
