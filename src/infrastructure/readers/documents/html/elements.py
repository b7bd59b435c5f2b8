"""What an element's name, class and inline style say about its text."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from .....domain.reading.content import inline

Attributes = Mapping[str, str]


def names(words: str) -> frozenset[str]:
    """The set of `words`."""
    return frozenset(words.split())


BLOCKS = names(
    """address article aside blockquote caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol
    option p pre section summary table td th title tr ul"""
)
_STYLES = {
    **dict.fromkeys(["b", "strong"], inline.BOLD),
    **dict.fromkeys(["i", "em"], inline.ITALIC),
    **dict.fromkeys(["s", "strike", "del"], inline.STRUCK),
    **dict.fromkeys(["code", "kbd", "samp", "tt"], inline.CODE),
    "sup": inline.RAISED,
    "sub": inline.LOWERED,
    "ruby": inline.RUBY_BASE,
    "rt": inline.RUBY_READING,
}
_DECLARATIONS = {
    ("font-weight", "bold"): inline.BOLD,
    ("font-style", "italic"): inline.ITALIC,
    ("text-decoration", "line-through"): inline.STRUCK,
    ("vertical-align", "super"): inline.RAISED,
    ("vertical-align", "sub"): inline.LOWERED,
}
_DECLARATION = re.compile(r"(?<![\w-])([\w-]++)\s*+:\s*+([^;!]*+)")
_SIZE = re.compile(r"(\d{1,3}(?:\.\d+)?)(pt|px)")
_LEAST_LIFT = {"pt": 2.5, "px": 3.5, "em": 0.25, "%": 25}
_LENGTH = re.compile(rf"(\d{{0,3}}\.?\d{{1,9}})({'|'.join(_LEAST_LIFT)})")
_ROWS = names("flex inline-flex grid inline-grid")
_BOXES = _ROWS | names("block list-item table table-row table-cell")
_NUMERALS = {
    "decimal": "1",
    "decimal-leading-zero": "01",
    "lower-roman": "i",
    "upper-roman": "I",
    "lower-alpha": "a",
    "lower-latin": "a",
    "upper-alpha": "A",
    "upper-latin": "A",
    "lower-greek": "α",
    "hebrew": "יא",
    "arabic-indic": "١",
    "persian": "۱",
    "thai": "๑",
    "devanagari": "१",
    "bengali": "১",
    "cjk-decimal": "一〇",
    "japanese-informal": "百一",
    **dict.fromkeys(["cjk-ideographic", "simp-chinese-informal", "trad-chinese-informal"], "一"),
    "hiragana": "あ",
    "katakana": "ア",
    "katakana-iroha": "イ",
    "hangul": "가",
}


class ElementStyle(NamedTuple):
    """What an element changes about its text."""

    on: int = 0
    off: int = 0
    size: float = 0
    is_hidden: bool = False
    is_block: bool = False
    is_box: bool = False
    """Whether its place on the page parts it from its neighbours, with no space in the text."""
    holds_boxes: bool = False
    """Whether that is so for each of its children."""
    numerals: str = ""
    """How the items of a list are counted."""
    takes_no_room: bool = False
    """Whether it is hidden in such a way that its neighbours close up."""


def look_of(tag: str, attributes: Attributes) -> ElementStyle:
    """What a tag and its `style` attribute change about the text."""
    if not attributes:
        return _look(tag, "")
    is_note = tag == "a" and "noteref" in attributes.get("epub:type", attributes.get("role", ""))
    return _look("sup" if is_note else tag, attributes.get("style", "")[:2000])


@lru_cache(maxsize=2048)
def _look(tag: str, css: str) -> ElementStyle:
    rules = {name: value.strip() for name, value in _DECLARATION.findall(css.lower())}
    on, off = _STYLES.get(tag, 0), 0
    for rule in rules.items():
        on |= _DECLARATIONS.get(rule, 0)
    if tag not in BLOCKS and "font-size" in rules and _is_lifted(rules):
        on |= inline.RAISED
    if rules.get("font-style") == "normal":
        on, off = on & ~inline.ITALIC, inline.ITALIC
    weight = rules.get("font-weight", "")
    if weight in ("600", "700", "800", "900", "bolder") or "bold" in rules.get("font", ""):
        on |= inline.BOLD
    elif weight in ("normal", "400"):
        off |= inline.BOLD
    size = _SIZE.fullmatch(rules.get("font-size", ""))
    display = rules.get("display")
    list_style = rules.get("list-style-type", rules.get("list-style", "")).split()
    return ElementStyle(
        on,
        off,
        float(size[1]) * (0.75 if size[2] == "px" else 1) if size else 0,
        display == "none" or rules.get("visibility") == "hidden",
        tag in BLOCKS or display == "block",
        tag in ("button", "textarea") or display in _BOXES,
        display in _ROWS,
        next((_NUMERALS[word] for word in list_style if word in _NUMERALS), ""),
        display == "none",
    )


def _is_lifted(rules: Mapping[str, str]) -> bool:
    """Company filings and e-books give a superscript's height, and do not call it one."""
    lifts = [rules.get("vertical-align", "")]
    if rules.get("position") == "relative":
        top = rules.get("top", "")
        lifts += [rules.get("bottom", ""), top[1:] if top.startswith("-") else ""]
    found = filter(None, map(_LENGTH.fullmatch, lifts))
    return any(float(length[1]) >= _LEAST_LIFT[length[2]] for length in found)
