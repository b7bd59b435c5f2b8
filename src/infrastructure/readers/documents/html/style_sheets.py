"""The classes by which style sheets raise, lower, strike or part text: all change its meaning."""

import re
from collections.abc import Iterable, Mapping
from itertools import product

from .....domain.reading.content.inline import LOWERED, RAISED, STRUCK
from .elements import Attributes, Look, look_of

_SHEET = re.compile(r"<style\b[^<>]*+>(.*?)(?:</style|\Z)", re.IGNORECASE | re.DOTALL)
_LINK = re.compile(r"""<link\b[^<>]*?\bhref\s*+=\s*+["']([^"'<>]++)""", re.IGNORECASE)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_PLAIN = Look()
_ONE_CLASS = re.compile(r"(\w*+)\.([\w-]++)")


def sheets_in(html: str) -> list[str]:
    """The style sheets that a page holds itself."""
    return _SHEET.findall(html)


def linked_sheets(html: str) -> list[str]:
    """The addresses of those that it names."""
    return [link for link in dict.fromkeys(_LINK.findall(html)) if link.lower().endswith(".css")]


class ClassStyles:
    """Only a selector of one class is followed, such as `.c3` or `span.note`."""

    def __init__(self, styles: Mapping[tuple[str, str], Look] | None = None) -> None:
        self._styles = styles or {}

    def with_sheets(self, sheets: Iterable[str]) -> "ClassStyles":
        """These styles, and those of `sheets`."""
        styles: dict[tuple[str, str], Look] = {}
        for rule in (rule for sheet in sheets for rule in _COMMENT.sub("", sheet).split("}")):
            head, _, declarations = rule.rpartition("{")
            style = _with_meaning_of(_PLAIN, look_of("", {"style": declarations}))
            if style != _PLAIN:
                for selector in re.split("[{;]", head)[-1].split(","):
                    if found := _ONE_CLASS.fullmatch(selector.strip()):
                        key = found[1].lower(), found[2]
                        styles[key] = _with_meaning_of(styles.get(key, _PLAIN), style)
        return ClassStyles({**self._styles, **styles}) if styles else self

    def look_of(self, tag: str, attributes: Attributes) -> Look:
        """An element's look, with what its classes add."""
        look = look_of(tag, attributes)
        if not (self._styles and attributes):
            return look
        for key in product((tag, ""), attributes.get("class", "").split()):
            if key in self._styles:
                look = _with_meaning_of(look, self._styles[key])
        return look


def _with_meaning_of(look: Look, style: Look) -> Look:
    # A block has no line to be raised from.
    meaningful = STRUCK if look.is_block else RAISED | LOWERED | STRUCK
    return look._replace(
        on=look.on | style.on & meaningful,
        is_box=look.is_box or style.is_box,
        holds_boxes=look.holds_boxes or style.holds_boxes,
        numerals=look.numerals or style.numerals,
    )
