"""What OpenDocument's styles say about text and lists."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from .....domain.reading.content.inline import BOLD, HIDDEN, ITALIC, LOWERED, RAISED, STRUCK, Look
from ..converted.counting import numeral
from ..converted.xml import attribute, local, number

# A property, the style that it sets, and the values that switch that off.
_SWITCHES = {
    "font-weight": (BOLD, ("normal", "100", "200", "300", "400")),
    "font-style": (ITALIC, ("normal",)),
    "text-line-through-style": (STRUCK, ("none",)),
    "display": (HIDDEN, ("true", "condition")),
}
_POINTS = {"pt": 1, "pc": 12, "px": 0.75, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4}
_LENGTH = re.compile(rf"(-?\d{{0,9}}\.?\d+)({'|'.join(_POINTS)})")
_LONGEST_CHAIN = 32


class OdfStyles:
    """The styles of one file, with what each inherits."""

    def __init__(self, common: Element) -> None:
        self._styles: dict[str, Element] = {}
        self._lists: dict[str, Element] = {}
        self._fonts: dict[str, str] = {}
        self.add(common.findall("font-face-decls") + common.findall("styles"))

    def add(self, groups: Iterable[Element]) -> None:
        """Take in more styles, which replace any of the same names."""
        for style in (style for group in groups for style in group):
            name = attribute(style, "name")
            if style.tag == "style":
                self._styles[name] = style
            elif style.tag in ("list-style", "outline-style"):
                self._lists[name if style.tag == "list-style" else "outline"] = style
            elif style.tag == "font-face":
                self._fonts[name] = attribute(style, "font-family").strip("'\"")

    def look(self, element: Element, inherited: Look) -> Look:
        """How the text in a paragraph or a span is set."""
        style, font = inherited
        for each in reversed(self._chain(attribute(element, "style-name"))):
            for key, value in (item for p in each.findall("text-properties") for item in p.items()):
                if switch := _SWITCHES.get(local(key)):
                    style = style & ~switch[0] if value in switch[1] else style | switch[0]
                elif local(key) == "text-position":
                    style = style & ~(RAISED | LOWERED) | _shift(value)
                elif local(key) in ("font-name", "font-family"):
                    font = self._fonts.get(value, value)
        return Look(style, font)

    def size(self, element: Element) -> float:
        """The size in points that a paragraph starts in. 0 if no style of it says so."""
        for each in [*element.findall("span")[:1], element]:
            for style in self._chain(attribute(each, "style-name")):
                if size := points(attribute(style.find("text-properties"), "font-size")):
                    return size
        return 0

    def is_named(self, element: Element, name: str) -> bool:
        """Whether an element's style is, or is based on, the one of that `name`."""
        chain = self._chain(attribute(element, "style-name"))
        return any(attribute(style, "name") == name for style in chain)

    def is_hidden(self, name: str) -> bool:
        """Whether a sheet or a slide with this style is hidden."""
        return any(
            attribute(style.find("table-properties"), "display") == "false"
            or attribute(style.find("drawing-page-properties"), "visibility") == "hidden"
            for style in self._chain(name)
        )

    def start(self, list_style: str, level: int) -> int:
        """The first number of a list's `level`, from 1."""
        return number(self._level(list_style, level), "start-value", 1)

    def marker(self, list_style: str, counts: list[int]) -> str:
        """An item's mark, given its number and those of the items that it is in."""
        level = self._level(list_style, len(counts))
        if level is None or level.tag.endswith(("bullet", "image")):
            return "-"
        if not attribute(level, "num-format"):
            return ""
        shown = list(enumerate(counts, 1))[-max(number(level, "display-levels", 1), 1) :]
        kinds = ((n, attribute(self._level(list_style, at), "num-format")) for at, n in shown)
        numerals = ".".join(numeral(count, kind.partition(",")[0][:10]) for count, kind in kinds)
        return attribute(level, "num-prefix")[:40] + numerals + attribute(level, "num-suffix")[:40]

    def _level(self, list_style: str, level: int) -> Element | None:
        levels = self._lists.get(list_style, ())
        return next((each for each in levels if number(each, "level", 0) == level), None)

    def _chain(self, name: str) -> list[Element]:
        chain: list[Element] = []
        while name in self._styles and len(chain) < _LONGEST_CHAIN:
            chain.append(self._styles[name])
            name = attribute(chain[-1], "parent-style-name")
        return chain


def points(length: str) -> float | None:
    """A length such as `2.5cm`."""
    found = _LENGTH.fullmatch(length)
    return float(found[1]) * _POINTS[found[2]] if found else None


def _shift(position: str) -> int:
    height = position.partition(" ")[0]
    return 0 if height in ("0", "0%") else LOWERED if height.startswith(("sub", "-")) else RAISED
