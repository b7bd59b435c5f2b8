"""The classes by which style sheets raise, lower or strike text, since that changes its meaning."""

import re
from collections.abc import Iterable, Mapping

from ..converted.inline import LOWERED, RAISED, STRUCK
from .elements import Attributes, Look, look_of

_SHEET = re.compile(r"<style\b[^<>]*+>(.*?)(?:</style|\Z)", re.IGNORECASE | re.DOTALL)
_LINK = re.compile(r"""<link\b[^<>]*?\bhref\s*+=\s*+["']([^"'<>]++)""", re.IGNORECASE)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_MEANINGFUL = RAISED | LOWERED | STRUCK
_ONE_CLASS = re.compile(r"(\w*+)\.([\w-]++)")


def sheets_in(html: str) -> list[str]:
    """The style sheets that a page holds itself."""
    return _SHEET.findall(html)


def linked_sheets(html: str) -> list[str]:
    """The addresses of those that it names."""
    return [link for link in dict.fromkeys(_LINK.findall(html)) if link.lower().endswith(".css")]


class ClassStyles:
    """Only a selector of one class is followed, such as `.c3` or `span.note`."""

    def __init__(self, styles: Mapping[tuple[str, str], int] | None = None) -> None:
        self._styles = styles or {}

    def with_sheets(self, sheets: Iterable[str]) -> "ClassStyles":
        """These styles, and those of `sheets`."""
        styles: dict[tuple[str, str], int] = {}
        for rule in (rule for sheet in sheets for rule in _COMMENT.sub("", sheet).split("}")):
            head, _, declarations = rule.rpartition("{")
            if style := look_of("", {"style": declarations}).on & _MEANINGFUL:
                for selector in re.split("[{;]", head)[-1].split(","):
                    if found := _ONE_CLASS.fullmatch(selector.strip()):
                        key = found[1].lower(), found[2]
                        styles[key] = styles.get(key, 0) | style
        return ClassStyles({**self._styles, **styles}) if styles else self

    def look_of(self, tag: str, attributes: Attributes) -> Look:
        """An element's look, with what its classes add."""
        look = look_of(tag, attributes)
        if not (self._styles and attributes):
            return look
        style = 0
        for name in attributes.get("class", "").split():
            style |= self._styles.get((tag, name), 0) | self._styles.get(("", name), 0)
        # A block has no line to be raised from.
        return look._replace(on=look.on | (style & STRUCK if look.is_block else style))
