"""The bullets and numbers of an HTML list."""

from collections.abc import Callable

from ..converted.counting import numeral
from .elements import Attributes


def markers(tag: str, attributes: Attributes) -> Callable[[str], str]:
    """Gives the marker of the list's next item, from that item's `value`."""
    following = _number(attributes.get("start", ""), 1)

    def marker(value: str) -> str:
        nonlocal following
        following = _number(value, following) + 1
        return f"{numeral(following - 1, attributes.get('type', '1'))}." if tag == "ol" else "-"

    return marker


def _number(text: str, otherwise: int) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else otherwise
