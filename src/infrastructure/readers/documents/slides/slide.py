"""What is the same for a slide in every format."""

from collections.abc import Sequence

from .....domain.reading.content.inline import paragraph
from .....domain.reading.content.ledger import Ledger
from .....domain.reading.content.parts import PageStart, Part, heading, text_of
from .arrangement import SlideShape, in_reading_order, with_title_taken


class Deck:
    """Collects slides, in order."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._footers: set[str] = set()
        self.count = 0
        self.parts: list[Part] = []

    def add(
        self,
        title: str,
        shapes: Sequence[SlideShape],
        notes: Sequence[Part],
        *,
        is_hidden: bool = False,
    ) -> None:
        """Add a slide, under its title or else its number. One with nothing on it only counts."""
        self.count += 1
        self.parts.append(PageStart())
        if not title:
            title, shapes = with_title_taken(shapes)
        body = in_reading_order(shapes)
        said = text_of(notes, "\n")
        if title or body or said:
            title = title or f"Slide {self.count}"
            self.parts += [heading(f"{title} (hidden slide)" if is_hidden else title, 1), *body]
            self.parts += [p._replace(is_quoted=True) for p in paragraph(f"Notes: {said}") if said]

    def footer(self, parts: list[Part], *, is_number: bool = False) -> list[Part]:
        """`parts`, unless they are a slide's number or stood on an earlier slide too."""
        text = text_of(parts, " ")
        if is_number or text in self._footers:
            self._ledger.drop("page_furniture", text)
            return []
        self._footers.add(text)
        return parts
