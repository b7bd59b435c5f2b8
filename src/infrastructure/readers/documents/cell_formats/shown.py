"""Which section of a code is for a value, and whether the value needs a minus beside it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from math import isfinite

from .codes import FormatSection, NotUnderstoodError, sections_of
from .dates import as_date
from .numbers import as_number, plain

_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_MINUS_SIGNS = frozenset("-−–(▲△▼")
_TEXT_SECTION = 3


def as_shown(stored: str, code: str, *, from_1904: bool = False) -> str:
    """`stored`, which may be no number, under `code`.

    The plain value stands in where the code is not understood, or would hide the value.
    """
    if not _NUMBER.fullmatch(stored) or not isfinite(value := float(stored)):
        return stored
    if code in ("General", ""):
        return plain(value)
    try:
        return " ".join(_formatted(value, code, from_1904=from_1904).split()) or plain(value)
    except NotUnderstoodError:
        return plain(value)


def text_as_shown(text: str, code: str) -> str:
    """A cell's text, with what a code such as `"No. "@` sets around it."""
    if not text or "@" not in code:
        return text
    try:
        section = sections_of(code)[-1]
    except NotUnderstoodError:
        return text
    if section.kinds - {"literal"} != {"text"}:
        return text
    return "".join(text if kind == "text" else own for kind, own in section.tokens).strip()


def _formatted(value: float, code: str, *, from_1904: bool) -> str:
    sections = sections_of(code)[:_TEXT_SECTION]
    if len(sections) > 1 and "text" in sections[-1].kinds:
        sections = sections[:-1]
    section = _section_for(value, sections)
    if section.kinds & {"field", "elapsed", "noon"}:
        text, is_zero = as_date(value, section, from_1904=from_1904)
    else:
        text, is_zero = as_number(abs(value), section)
    needs_minus = value < 0 and not is_zero and not _has_own_sign(section, value, sections)
    return f"-{text.lstrip()}" if needs_minus and text.strip() else text


def _section_for(value: float, sections: Sequence[FormatSection]) -> FormatSection:
    usual = {1: [""], 2: [">=0", ""], 3: [">0", "<0", ""]}[len(sections)]
    if len(sections) == 2 and sections[1].condition and not sections[0].condition:
        usual = [">0", ""]
    for section, otherwise in zip(sections, usual, strict=True):
        if _meets(value, section.condition or otherwise):
            return section
    raise NotUnderstoodError


def _meets(value: float, condition: str) -> bool:
    if not condition:
        return True
    bound = float(condition.lstrip("<>= "))
    return ("<" if value < bound else ">" if value > bound else "=") in condition


def _has_own_sign(section: FormatSection, value: float, sections: Sequence[FormatSection]) -> bool:
    """Whether `section` writes something that tells `value` from its opposite. Colour does not."""
    try:
        added = _marks(section) - _marks(_section_for(-value, sections))
    except NotUnderstoodError:
        added = _marks(section)
    if not section.kinds & {"digit", "general", "text", "field", "elapsed"}:
        return bool(added)
    # Under conditions the sections also differ by a unit, such as `K` for thousands.
    if any(each.condition for each in sections):
        return not _MINUS_SIGNS.isdisjoint(added)
    return bool(added)


def _marks(section: FormatSection) -> Counter[str]:
    literals = "".join(text for kind, text in section.tokens if kind == "literal")
    return Counter(c for c in literals if not c.isspace() and unicodedata.category(c) != "Sc")
