"""Pieces of styled text to one paragraph of Markdown."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from .parts import Paragraph

BOLD, ITALIC, STRUCK, CODE, RAISED, LOWERED, MARKUP, RUBY_BASE, RUBY_READING, HIDDEN = (
    1 << bit for bit in range(10)
)
"""A style is a sum of these. `MARKUP` is what a reader adds, such as a formula or a note's mark."""

_SHIFTED = RAISED | LOWERED
# Only what Markdown would take for markup is escaped, so that `snake_case` and `2 * 3` stay.
_LOOKS_LIKE_MARKUP = re.compile(
    r"\\(?![\w ])|\\(?=_)|\*(?=\S)|(?<=\S)\*|`|~(?=~)|\](?=\()|<(?=[A-Za-z/!?])"
)
_OPENS_BLOCK = re.compile(r"^(?=#{1,6}(?:\s|$)|>|[-=]+$)", re.MULTILINE)
_AROUND_BREAK = re.compile(r"(?<![^\S\n])[^\S\n]*+\n\s*+")
_EDGES = re.compile(r"(\s*)(.*\S|)(\s*)", re.DOTALL)
_ORDINALS = ("st", "nd", "rd", "th")
_PLAIN_WHEN_RAISED = re.compile(r"[^\w+−-]+|[\[(].*[\])]", re.DOTALL)
_SUBSCRIPT_DIGITS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\xad\u200b\u2060\ufeff]")
_BACKTICKS = re.compile("`+")


class Look(NamedTuple):
    """How a piece of text is set."""

    style: int = 0
    font: str = ""


class Line:
    """The styled pieces of one paragraph."""

    def __init__(self) -> None:
        self._texts: list[str] = []
        self._styles: list[int] = []
        self._reading: list[str] = []

    def add(self, text: str, style: int = 0) -> None:
        """Append a piece. A ruby reading follows its whole word, in brackets."""
        if style & RUBY_READING:
            self._reading.append(text)
        elif text:
            if self._reading and not style & RUBY_BASE:
                self._add_reading()
            self._texts.append(text)
            self._styles.append(style & ~RUBY_BASE)

    def letters_from(self, piece: int) -> tuple[int, int]:
        """The number of letters and digits from that `piece` on, and the number of pieces."""
        return sum(map(str.isalnum, "".join(self._texts[piece:]))), len(self._texts)

    def ends_in_space(self) -> bool:
        """Whether another space would add nothing."""
        return not self._texts or self._texts[-1][-1] in " \n"

    def take(self) -> Paragraph | None:
        """The paragraph so far, unless it is blank. The line is then empty again."""
        if self._reading:
            self._add_reading()
        if not self._texts:
            return None
        texts, styles = self._merged()
        self._texts, self._styles = [], []
        _mark_shifts(texts, styles)
        # Struck text is marked even here, since it would otherwise pass for what it replaced.
        struck = zip(texts, styles, strict=True)
        plain = _tidy("".join([f"~~{t}~~" if s & STRUCK and t.strip() else t for t, s in struck]))
        if not plain:
            return None
        text = _OPENS_BLOCK.sub(r"\\", _tidy("".join(_marked(texts, styles))))
        return Paragraph(plain if text == plain else text, plain)

    def take_verbatim(self) -> str:
        """The text so far with all its spaces, as code. The line is then empty again."""
        if self._reading:
            self._add_reading()
        texts, styles = self._merged()
        self._texts, self._styles = [], []
        _mark_shifts(texts, styles)
        return "".join(texts)

    def _add_reading(self) -> None:
        self._texts.append(f"({''.join(self._reading)})")
        self._styles.append(0)
        self._reading = []

    def _merged(self) -> tuple[list[str], list[int]]:
        pieces = iter(self._texts)
        texts, styles = [], []
        for style, group in groupby(self._styles):
            texts.append(_INVISIBLE.sub("", "".join([next(pieces) for _ in group])))
            styles.append(style)
        return texts, styles


def paragraph(text: str, style: int = 0) -> list[Paragraph]:
    """The paragraph of one piece, or none if that is blank."""
    line = Line()
    line.add(text, style)
    return [found] if (found := line.take()) else []


def fence_for(code: str, least: int) -> str:
    """More backticks than `code` has in a row."""
    return "`" * max([least, *(len(row) + 1 for row in _BACKTICKS.findall(code))])


def _tidy(text: str) -> str:
    if "\n" in text:
        text = _AROUND_BREAK.sub(lambda gap: "\n" * min(gap[0].count("\n"), 2), text)
    return text.strip()


def _edges(text: str) -> tuple[str, ...]:
    found = _EDGES.fullmatch(text)
    assert found is not None
    return found.groups()


def _mark_shifts(texts: list[str], styles: list[int]) -> None:
    """Keep what is raised or lowered apart from its neighbours: `10^6`, `H₂O`, `x_{i+1}`."""
    end = 0
    for shift, group in groupby(styles, lambda style: 0 if style & MARKUP else style & _SHIFTED):
        start, end = end, end + sum(1 for _ in group)
        if shift:
            lead, core, tail = _edges("".join(texts[start:end]))
            before = lead or (texts[start - 1][-1:] if start else "")
            after = tail or "".join(texts[end : end + 1])[:1]
            marked = marked_shift(core, shift, before, after) if core else ""
            texts[start:end] = [lead + marked + tail, *[""] * (end - start - 1)]
            styles[start] &= STRUCK


def marked_shift(text: str, shift: int, before: str, after: str) -> str:
    """Raised or lowered `text` as it is written between these two characters."""
    is_ordinal = text in _ORDINALS and before.isdigit() and not after.isalpha()
    if shift & RAISED and (is_ordinal or _PLAIN_WHEN_RAISED.fullmatch(text)):
        return text
    if shift == LOWERED and text.isascii() and text.isdigit() and not before.isdigit():
        return text.translate(_SUBSCRIPT_DIGITS)
    sign = "^" if shift & RAISED else "_"
    return sign + (text if text.isalnum() and not after.isalnum() else f"{{{text}}}")


def _marked(texts: list[str], styles: list[int]) -> Iterator[str]:
    for index, (text, style) in enumerate(zip(texts, styles, strict=True)):
        if style & MARKUP or text.isspace() or not text:
            yield text
        elif not style:
            yield _escaped(text)
        else:
            lead, core, tail = _edges(text)
            before = lead or (texts[index - 1][-1:] if index else "")
            after = tail or "".join(texts[index + 1 : index + 2])[:1]
            yield lead + _span(core, style, in_word=before.isalnum() or after.isalnum()) + tail


def _span(text: str, style: int, *, in_word: bool) -> str:
    """A mark inside a word would split the word, so only a deletion gets one there."""
    if style & CODE and not in_word:
        fence, gap = fence_for(text, 1), " " if "`" in text else ""
        text = f"{fence}{gap}{text}{gap}{fence}"
    else:
        text = _escaped(text)
        if not in_word and "\n" not in text and any(map(str.isalnum, text)):
            stars = ("**" if style & BOLD else "") + ("*" if style & ITALIC else "")
            text = stars + text + stars
    return f"~~{text}~~" if style & STRUCK else text


def _escaped(text: str) -> str:
    return _LOOKS_LIKE_MARKUP.sub(r"\\\g<0>", text).replace("&amp;", "&amp;amp;")
