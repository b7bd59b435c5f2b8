"""A page's running text, gathered into paragraphs."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from .....domain.reading.content.inline import BOLD, LOWERED, RAISED, RUBY_BASE, Line
from .....domain.reading.content.parts import Code, Paragraph, Part
from .elements import ElementStyle

_SPACES = re.compile(r"[ \t\n\r\f\xa0]+")


class Setting(NamedTuple):
    """What text inherits from the elements around it."""

    style: int = 0
    size: float = 12
    level: int = 0
    depth: int = 0
    markers: Callable[[str], str] | None = None
    is_quoted: bool = False
    is_code: bool = False
    in_content: bool = False
    link: str | None = None
    """The address of the link that it is in."""


class TextFlow:
    """Text goes in under the current `setting`, and finished paragraphs come out in `parts`."""

    def __init__(self) -> None:
        self.setting = Setting()
        self.parts: list[Part] = []
        self._line = Line()
        self._marker = ""
        self._language = ""
        self._prominence: float | None = None
        self._has_unlinked_text = False
        self._last_character = "\n"
        self._is_word_ended = False

    def change(self, **changes: Any) -> None:
        self.setting = self.setting._replace(**changes)

    def apply(self, look: ElementStyle) -> None:
        if look.on or look.off or look.size:
            style, size, *rest = self.setting
            self.setting = Setting._make(((style | look.on) & ~look.off, look.size or size, *rest))

    def has_text(self) -> bool:
        return bool(self.parts)

    def data(self, text: str) -> None:
        """Add text, with its spaces as a browser shows them."""
        setting = self.setting
        if not setting.is_code:
            text = _SPACES.sub(" ", f" {text}" if self._would_fuse(text) else text)
            if self._line.ends_in_space() or setting.style & RUBY_BASE:
                text = text.lstrip(" ")
            if text.strip():
                self._has_unlinked_text |= not setting.link or "#" in setting.link
                if self._prominence != 0:
                    self._prominence = setting.size if setting.style & BOLD else 0
        self.add(text)

    def add(self, text: str, style: int = 0) -> None:
        """Add text as it is."""
        if text:
            self._line.add(text, self.setting.style | style)
            self._last_character, self._is_word_ended = text[-1], False

    def end_word(self) -> None:
        """Keep what follows from making one word or number with what came before."""
        self._is_word_ended = True

    def start_item(self, value: str) -> None:
        self._marker = self.setting.markers(value) if self.setting.markers else "-"
        self.change(depth=self.setting.depth or 1)

    def start_code(self, languages: list[str]) -> Callable[[], None] | None:
        """Keep spaces from here on. What is returned ends the listing."""
        self._language = self._language or "".join(languages[:1])
        if self.setting.is_code:
            return None
        self.change(is_code=True)
        return self._end_code

    def end_paragraph(self) -> None:
        setting = self.setting
        if setting.is_code:
            self.add("" if self._last_character == "\n" else "\n")
        elif found := self._line.take():
            marker, self._marker = self._marker, ""
            self.parts.append(
                Paragraph(
                    found.text,
                    found.plain,
                    setting.level,
                    marker if setting.depth and not setting.level else "",
                    setting.depth,
                    setting.is_quoted,
                    self._prominence or 0,
                    is_link=not self._has_unlinked_text,
                )
            )
        self._prominence, self._has_unlinked_text = None, False

    def divert(self, *, as_code: bool) -> list[Part]:
        """Start on a table cell. What is returned goes to `take` at the cell's end."""
        if self.setting.is_code:
            self._end_code()
        outer, self.parts = self.parts, []
        self.change(level=0, depth=0, is_quoted=False, is_code=as_code)
        return outer

    def take(self, outer: list[Part] | None = None) -> list[Part]:
        """The parts so far. The flow goes on with those of `outer`."""
        self._end_code() if self.setting.is_code else self.end_paragraph()
        parts, self.parts = self.parts, outer or []
        return parts

    def _would_fuse(self, text: str) -> bool:
        """Signs are left to touch, since `$`, `10` and `.99` are often boxes of one price."""
        is_level = not self.setting.style & (RAISED | LOWERED)
        return self._is_word_ended and is_level and (self._last_character + text[:1]).isalnum()

    def _end_code(self) -> None:
        code = self._line.take_verbatim().replace("\xa0", " ")
        self.parts.append(Code(code.strip("\n"), self._language))
        self._language, self._last_character = "", "\n"
        self.change(is_code=False)
