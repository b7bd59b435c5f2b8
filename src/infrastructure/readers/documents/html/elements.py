"""What an element's name, class and inline style say about its text."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from .....domain.content import inline

Attributes = Mapping[str, str]


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


BLOCKS = _names(
    """address article aside blockquote caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol option
    p pre section summary table td th title tr ul"""
)
SCRIPTS = "scripts_and_styles"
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
_ROWS = _names("flex inline-flex grid inline-grid")
_BOXES = _ROWS | _names("block list-item table table-row table-cell")
_NEVER_SHOWN = _names("template noscript iframe noembed noframes datalist desc metadata")
_NAVIGATION_ROLES = _names("navigation search menubar contentinfo")
_NAVIGATION_NAMES = _names("nav navbar navigation breadcrumb breadcrumbs footer")
_NAVIGATION_LINKS = _names("headerlink skip-link")
_FORMULA_COPIES = _names(
    """katex-html MathJax_Preview MathJax_Display MathJax_CHTML MathJax_SVG MathJax
    mwe-math-fallback-image-inline mwe-math-fallback-image-display"""
)
_LINE_NUMBERS = _names("linenos lineno ln lnt linenumber line-number line-numbers-rows")
_CONTROLLED = re.compile(r"""(?:aria-controls=["']?|(?:href|target)=["']?#)([^"'\s>]++)""")


class Look(NamedTuple):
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


def look_of(tag: str, attributes: Attributes) -> Look:
    """From the tag and its `style`."""
    if not attributes:
        return _look(tag, "")
    is_note = tag == "a" and "noteref" in attributes.get("epub:type", attributes.get("role", ""))
    return _look("sup" if is_note else tag, attributes.get("style", "")[:2000])


@lru_cache(maxsize=2048)
def _look(tag: str, css: str) -> Look:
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
    return Look(
        on,
        off,
        float(size[1]) * (0.75 if size[2] == "px" else 1) if size else 0,
        display == "none" or rules.get("visibility") == "hidden",
        tag in BLOCKS or display == "block",
        tag in ("button", "textarea") or display in _BOXES,
        display in _ROWS,
    )


def _is_lifted(rules: Mapping[str, str]) -> bool:
    """Company filings and e-books give a superscript's height, and do not call it one."""
    lifts = [rules.get("vertical-align", "")]
    if rules.get("position") == "relative":
        top = rules.get("top", "")
        lifts += [rules.get("bottom", ""), top[1:] if top.startswith("-") else ""]
    found = filter(None, map(_LENGTH.fullmatch, lifts))
    return any(float(length[1]) >= _LEAST_LIFT[length[2]] for length in found)


class Omissions:
    """Which elements of one page are left out, and why."""

    def __init__(self, html: str, *, keep_all: bool) -> None:
        self._keep_all = keep_all
        self._controlled = frozenset(_CONTROLLED.findall(html))
        # Only these keep a formula's source apart from its drawing.
        self._has_formula_source = "math/tex" in html or "<math" in html

    def reason(self, tag: str, attributes: Attributes, look: Look, *, in_code: bool) -> str | None:
        """The key under which the element's text counts as dropped, if it does."""
        if tag in ("script", "style"):
            return SCRIPTS
        if tag in _NEVER_SHOWN or tag == "nav":
            return None if self._keep_all else "navigation" if tag == "nav" else "hidden_text"
        if not attributes:
            return None
        classes = attributes.get("class", "").split()
        is_copy = tag == "mjx-math" or (tag != "mjx-container" and _FORMULA_COPIES & {*classes})
        if is_copy and self._has_formula_source:
            return "formula_drawings"
        if in_code and tag in ("span", "a") and not _LINE_NUMBERS.isdisjoint(classes):
            return "line_numbers"
        if self._keep_all:
            return None
        if _is_navigation(tag, attributes, classes):
            return "navigation"
        is_hidden = look.is_hidden or attributes.get("hidden", "until-found") != "until-found"
        return "hidden_text" if is_hidden and not self._can_be_opened(attributes) else None

    def _can_be_opened(self, attributes: Attributes) -> bool:
        """A tab or a folded answer is content, and so is a formula for screen readers."""
        return (
            attributes.get("role") == "tabpanel"
            or attributes.get("id") in self._controlled
            or "mathml" in attributes.get("class", "")
        )


def _is_navigation(tag: str, attributes: Attributes, classes: list[str]) -> bool:
    if attributes.get("role") in _NAVIGATION_ROLES:
        return True
    if tag in ("div", "ul", "ol"):
        return not _NAVIGATION_NAMES.isdisjoint([*classes, attributes.get("id")])
    return tag == "a" and not _NAVIGATION_LINKS.isdisjoint(classes)
