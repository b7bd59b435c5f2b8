"""A document's chunks, with context and overlap told from new text by their offsets."""

from collections.abc import Iterator

from ...application.output.stored import StoredOutput
from ...domain.errors import OutputError
from .excerpt import Excerpt, Row


def document_excerpts(stored: StoredOutput) -> Iterator[Excerpt]:
    """An excerpt per chunk."""
    source = _extracted_text(stored)
    taken = 0
    for number, entry in enumerate(stored.index.chunks):
        content = stored.sound_content(number)
        shown = content.text if stored.layout.suffix else content.measured
        start, end = entry.start or 0, entry.end or 0
        text_at = max(len(shown) - (end - start), 0)
        new_at = text_at + max(taken - start, 0)
        gap = source[taken:start] if source else _likely_gap(start - taken)
        yield Excerpt(entry, [Row(shown[text_at:new_at], shown[new_at:])], shown[:text_at], gap)
        taken = end


def _extracted_text(stored: StoredOutput) -> str | None:
    try:
        return stored.extracted_text()
    except OutputError:
        # Every chunk can still be shown without it.
        return None


def _likely_gap(length: int) -> str:
    """Only its length is stored. More than one character is nearly always a break of the line."""
    return " " if length == 1 else "\n" * length
