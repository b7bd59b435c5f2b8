"""Which elements of a page are no part of its content."""

import re
from functools import cached_property

from .elements import Attributes, ElementStyle, names

SCRIPTS = "scripts_and_styles"
_NEVER_SHOWN = names("template noscript iframe noembed noframes datalist desc metadata")
_NAVIGATION_ROLES = names("navigation search menubar")
_NAVIGATION_NAMES = names("nav navbar navigation breadcrumb breadcrumbs")
_SKIP_LINK = re.compile(r"(?:skip|jump)[-_]?(?:link|nav|to)", re.IGNORECASE)
_CONTROL = re.compile(
    r"""(?:mw-)?editsection | edit[-_]?(?:link|this[-_]page|on[-_]github)
    | interlanguage-link | mw-portlet-lang | p-lang(?:-btn)?
    | (?:(?:site|header|footer|nav|navbar|main|top|js)[-_]+)?
      (?:lang|language|locale)s?[-_]?(?:menu|switch|switcher|selector|picker|nav)""",
    re.IGNORECASE | re.VERBOSE,
)
_HOLDS_CONTENT = names("html body main article section h1 h2 h3 h4 h5 h6")
_CONTROL_LABEL = re.compile(
    r"(?:skip|jump) (?:to (?:the )?(?:main|content|nav|search|footer|primary|menu)|navigation)"
    r"[\w ]{0,20}|edit (?:this page|(?:this page )?on git(?:hub|lab)|source)|\[edit\]",
    re.IGNORECASE,
)
_FORMULA_COPIES = names(
    """katex-html MathJax_Preview MathJax_Display MathJax_CHTML MathJax_SVG MathJax
    mwe-math-fallback-image-inline mwe-math-fallback-image-display"""
)
_LINE_NUMBERS = names("linenos lineno ln lnt linenumber line-number line-numbers-rows")
_CONTROLLED = re.compile(r"""(?:aria-controls=["']?|(?:href|target)=["']?#)([^"'\s>]++)""")


class Omissions:
    """Which elements of one page are left out, and why."""

    def __init__(self, html: str, *, keep_all: bool, keep_footers: bool) -> None:
        self._keep_footers = keep_all or keep_footers
        self._keep_all = keep_all
        self._html = html
        # Only these keep a formula's source apart from its drawing.
        self._has_formula_source = "math/tex" in html or "<math" in html

    def reason(
        self, tag: str, attributes: Attributes, look: ElementStyle, *, in_code: bool
    ) -> str | None:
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
        if tag in ("span", "a", "div") and _is_page_number(attributes, classes):
            return "page_furniture"
        if _is_navigation(tag, attributes, classes):
            return "navigation"
        is_hidden = look.is_hidden or attributes.get("hidden", "until-found") != "until-found"
        return "hidden_text" if is_hidden and not self._can_be_opened(attributes) else None

    def is_footer(self, tag: str, attributes: Attributes) -> bool:
        """Whether an element is the foot of a site, should it stand outside the content."""
        if self._keep_footers or not (attributes or tag == "footer"):
            return False
        own_names = [*attributes.get("class", "").split(), attributes.get("id", "")]
        is_named = tag in ("div", "ul", "ol") and "footer" in own_names
        return tag == "footer" or is_named or attributes.get("role") == "contentinfo"

    @cached_property
    def _controlled(self) -> frozenset[str]:
        """The ids that a link or a button leads to."""
        return frozenset(_CONTROLLED.findall(self._html))

    def _can_be_opened(self, attributes: Attributes) -> bool:
        """A tab or a folded answer is content, and so is a formula for screen readers."""
        return (
            attributes.get("role") == "tabpanel"
            or ("id" in attributes and attributes["id"] in self._controlled)
            or "mathml" in attributes.get("class", "")
        )


def _is_navigation(tag: str, attributes: Attributes, classes: list[str]) -> bool:
    if attributes.get("role") in _NAVIGATION_ROLES:
        return True
    own_names = [*classes, attributes.get("id", "")]
    if tag == "a" and "headerlink" in classes:
        return True
    if tag in ("div", "ul", "ol") and not _NAVIGATION_NAMES.isdisjoint(own_names):
        return True
    # What a skip link leads to is often named after it, and is the content.
    if tag == "a" and "href" in attributes and any(map(_SKIP_LINK.search, own_names)):
        return True
    return tag not in _HOLDS_CONTENT and any(map(_CONTROL.fullmatch, own_names))


def _is_page_number(attributes: Attributes, classes: list[str]) -> bool:
    """Whether an element marks where a page of the printed book began."""
    role = attributes.get("epub:type", attributes.get("role", ""))
    return "pagebreak" in role or "pagenum" in classes


def is_control_label(text: str) -> bool:
    """Whether a link with this `text` only leads past a menu, or to an editor."""
    return _CONTROL_LABEL.fullmatch(text.strip()) is not None
