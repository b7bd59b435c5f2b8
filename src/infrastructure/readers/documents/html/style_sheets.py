"""The classes by which style sheets raise, lower, strike, part or hide text."""

import re
from collections.abc import Iterable, Iterator
from itertools import product

from .....domain.reading.content.inline import LOWERED, RAISED, STRUCK
from .elements import Attributes, ElementStyle, look_of
from .hiding import HidingRules

_SHEET = re.compile(r"<style\b([^<>]*+)>(.*?)(?:</style|\Z)", re.IGNORECASE | re.DOTALL)
_SOME_MEDIA = re.compile(r"""media\s*+=\s*+["']?+(?!(?:all|screen)(?:["']|$))""", re.IGNORECASE)
_BEFORE_A_BRACE = re.compile(r"([^{}]*+)([{}]|\Z)")
_ANY_SCREEN = re.compile(r"@layer\b|@media\s+(?:only\s+)?(?:all|screen)$", re.IGNORECASE)
_LINK = re.compile(r"""<link\b[^<>]*?\bhref\s*+=\s*+["']([^"'<>]++)""", re.IGNORECASE)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_PLAIN = ElementStyle()
_ONE_CLASS = re.compile(r"(\w*+)\.([\w-]++)")


def sheets_in(html: str) -> list[str]:
    """The style sheets that a page holds itself. One for some media only is put in `@media`."""
    return [
        f"@media some{{{sheet[2]}}}"
        if _SOME_MEDIA.search(sheet[1]) or html.endswith("<noscript>", 0, sheet.start())
        else sheet[2]
        for sheet in _SHEET.finditer(html)
    ]


def linked_sheets(html: str) -> list[str]:
    """The addresses of the style sheets that a page names."""
    return [link for link in dict.fromkeys(_LINK.findall(html)) if link.lower().endswith(".css")]


class ClassStyles:
    """What style sheets say. For all but hiding, only a selector of one class is followed."""

    def __init__(self, sheets: Iterable[str] = ()) -> None:
        self.hiding = HidingRules()
        self._styles: dict[tuple[str, str], ElementStyle] = {}
        for selectors, declarations, is_conditional in (r for s in sheets for r in _rules_in(s)):
            look = look_of("", {"style": declarations})
            style = _with_meaning_of(_PLAIN, look)
            for selector in map(str.strip, selectors.split(",")):
                self.hiding.add(selector, declarations, look, is_conditional=is_conditional)
                if style != _PLAIN and (found := _ONE_CLASS.fullmatch(selector)):
                    key = found[1].lower(), found[2]
                    self._styles[key] = _with_meaning_of(self._styles.get(key, _PLAIN), style)

    def look_of(self, tag: str, attributes: Attributes) -> ElementStyle:
        """An element's look, with what its classes add."""
        look = look_of(tag, attributes)
        if not (self._styles and attributes):
            return look
        for key in product((tag, ""), attributes.get("class", "").split()):
            if key in self._styles:
                look = _with_meaning_of(look, self._styles[key])
        return look


def _rules_in(sheet: str) -> Iterator[tuple[str, str, bool]]:
    """Each rule's selectors and declarations, and whether it holds only under some condition."""
    heads: list[tuple[str, bool]] = []
    for text, brace in _BEFORE_A_BRACE.findall(_COMMENT.sub("", sheet)):
        if brace == "{":
            outer, is_conditional = heads[-1] if heads else ("@layer", False)
            heads.append(
                (text.rpartition(";")[2].strip(), is_conditional or not _ANY_SCREEN.match(outer))
            )
        elif heads:
            selectors, is_conditional = heads.pop()
            if not selectors.startswith("@"):
                yield selectors, text, is_conditional


def _with_meaning_of(look: ElementStyle, style: ElementStyle) -> ElementStyle:
    # A block has no line to be raised from.
    meaningful = STRUCK if look.is_block else RAISED | LOWERED | STRUCK
    return look._replace(
        on=look.on | style.on & meaningful,
        is_box=look.is_box or style.is_box,
        holds_boxes=look.holds_boxes or style.holds_boxes,
        numerals=look.numerals or style.numerals,
    )
