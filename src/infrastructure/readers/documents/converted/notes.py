"""Text that stands beside the body: notes, comments, and the headers and footers of pages."""

import re
from collections.abc import Iterable, Sequence

from .....domain.reading.content.inline import MARKUP, paragraph
from .....domain.reading.content.ledger import Ledger
from .....domain.reading.content.parts import Paragraph, Part, text_of

_PAGE_NUMBER = re.compile(r"\W*(?:page\W*)?(?:\d{1,4}\W*(?:of\W*\d{1,4}\W*)?)?", re.IGNORECASE)


def footnote(mark: str, parts: Sequence[Part]) -> list[Paragraph]:
    """A note whose `mark`, such as `[^1]`, stands in the text."""
    return paragraph(f"{mark}: {text_of(parts, ' ')}", MARKUP)


def comment(author: str, text: str) -> list[Paragraph]:
    """A reviewer's comment."""
    found = paragraph(f"{comment_label(author)}: {text}") if text.strip() else []
    return [each._replace(is_quoted=True) for each in found]


def comment_label(author: str) -> str:
    """The words that open a comment by `author`, who may be unknown."""
    return f"Comment by {' '.join(author.split())}" if author.strip() else "Comment"


def margins(found: Iterable[tuple[str, Sequence[Part]]], ledger: Ledger) -> list[Paragraph]:
    """Each different `header` and `footer`, once. They belong to no section, so they come first."""
    kept: dict[str, str] = {}
    for kind, parts in found:
        text = text_of(parts, " ")
        if text in kept or (len(text) < 40 and _PAGE_NUMBER.fullmatch(text)):
            ledger.drop("page_furniture", text)
        else:
            kept[text] = kind
    return [p for text, kind in kept.items() for p in paragraph(f"(Page {kind}) {text}")]
