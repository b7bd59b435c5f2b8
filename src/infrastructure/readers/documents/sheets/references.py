"""The addresses of cells, and the formulas that a sheet stores once for many of them."""

import re
from xml.etree.ElementTree import Element

from .sheet import Merge

_ADDRESS = re.compile(r"\$?([A-Z]{1,3})\$?(\d{1,7})")
_QUOTED_OR_ADDRESS = re.compile(
    r""""[^"]*"|'[^']*'|(?<![\w.])(\$?)([A-Z]{1,3})(\$?)(\d{1,7})(?![\w(!])"""
)
_NEWER_FUNCTION = re.compile(r"_xl(?:fn|ws|pm)\.")
_MOST_ARRAYS = 100


def column_of(address: str) -> int | None:
    """The column of an address such as `B7`, counted from 0."""
    return _column(found[1]) if (found := _ADDRESS.match(address)) else None


def range_of(reference: str) -> Merge | None:
    """The corners of a range such as `B7:C9`."""
    if len(corners := _ADDRESS.findall(reference)) != 2:
        return None
    (first, top), (last, bottom) = corners
    return int(top) - 1, _column(first), int(bottom) - 1, _column(last)


class Formulas:
    """The formulas of one sheet, whose cells are shown to it in order."""

    def __init__(self) -> None:
        self._shared: dict[str | None, tuple[str, int, int]] = {}
        self._arrays: list[tuple[Merge, str]] = []

    def note(self, formula: Element, row: int, column: int) -> None:
        """Take in the formula of a cell, which later cells may share."""
        if formula.text and formula.get("t") == "shared":
            self._shared[formula.get("si")] = formula.text, row, column
        elif formula.text and (span := range_of(formula.get("ref", ""))):
            self._arrays = [*self._arrays[-_MOST_ARRAYS:], (span, formula.text)]

    def typed(self, formula: Element | None, row: int, column: int) -> str:
        """A cell's formula as its user would see it, or nothing."""
        if formula is None:
            covering = (t for (a, b, c, d), t in self._arrays if a <= row <= c and b <= column <= d)
            text = next(covering, "")
        elif not (text := formula.text or "") and formula.get("si") in self._shared:
            text, top, left = self._shared[formula.get("si")]
            text = _moved(text, row - top, column - left)
        return text and f"={' '.join(_NEWER_FUNCTION.sub('', text).split())}"


def _moved(formula: str, down: int, right: int) -> str:
    def address(found: re.Match[str]) -> str:
        if not found[2]:
            return found[0]
        letters = found[2] if found[1] else _letters(_column(found[2]) + right)
        row = int(found[4]) if found[3] else int(found[4]) + down
        return f"{found[1]}{letters}{found[3]}{row}"

    return _QUOTED_OR_ADDRESS.sub(address, formula)


def _column(letters: str) -> int:
    index = 0
    for letter in letters:
        index = 26 * index + ord(letter) - ord("@")
    return index - 1


def _letters(column: int) -> str:
    return _letters(column // 26 - 1) + chr(ord("A") + column % 26) if column >= 0 else ""
