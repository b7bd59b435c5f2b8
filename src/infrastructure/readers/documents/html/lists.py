"""The bullets and numbers of an HTML list."""

from collections.abc import Callable, Sequence

from ..converted.counting import numeral
from .elements import Attributes


class Lists:
    """The lists of one page.

    A reversed list starts at its length, which is only known at its end. So a page with one is
    read twice, and the second reading is given the `lengths` that the first found.
    """

    def __init__(self, known: Sequence[int] = ()) -> None:
        self._known = iter(known)
        self.lengths: list[int] = []
        """The lengths of the reversed lists so far."""

    def markers(self, tag: str, attributes: Attributes, numerals: str) -> Callable[[str], str]:
        """Gives the marker of the list's next item, from that item's `value`."""
        if tag != "ol" and not numerals:
            return lambda _: "-"
        is_reversed, index = "reversed" in attributes, len(self.lengths)
        if is_reversed:
            self.lengths.append(0)
        following = _number(attributes.get("start", ""), next(self._known, 1) if is_reversed else 1)

        def marker(value: str) -> str:
            nonlocal following
            current = _number(value, following)
            following = current - 1 if is_reversed else current + 1
            if is_reversed:
                self.lengths[index] += 1
            return f"{numeral(current, numerals or attributes.get('type', '1'))}."

        return marker


def _number(text: str, otherwise: int) -> int:
    return int(text) if text.removeprefix("-").isdecimal() and len(text) < 10 else otherwise
