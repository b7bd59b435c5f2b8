"""Headings for a page that marks none, as filings and saved letters do not."""

import re

from .....domain.reading.content.parts import Paragraph, Part

LABEL = re.compile(
    r"(?:(part|title|book)|item|article|chapter|section)\s+(?:\d+[a-z]?|[ivxl]+)\b", re.IGNORECASE
)
_LONGEST = 120
_LONGEST_LABELLED = 200
_DEEPEST = 6
_WORD = re.compile(r"[^\W\d_]{2}")


def with_inferred_headings(parts: list[Part]) -> list[Part]:
    """`parts`, in which short bold lines are headings if nothing else is.

    Numbered parts rank first, then numbered items, then the rest by size and by capitals.
    """
    if any(isinstance(part, Paragraph) and part.level for part in parts):
        return parts
    parts = list(parts)
    above: list[tuple[float, ...]] = []
    last = None
    for index, part in enumerate(parts):
        if isinstance(part, Paragraph) and _is_title(part):
            rank = _rank(part)
            # The lines of one title, such as a company, a statement and a date, stay together.
            is_subtitle = last == index - 1 and not rank[0] and len(above) < _DEEPEST
            while above and above[-1] <= rank and not is_subtitle:
                above.pop()
            above.append(min(rank, above[-1]) if is_subtitle else rank)
            parts[index], last = part._replace(level=len(above)), index
    return parts


def _is_title(part: Paragraph) -> bool:
    text = part.plain
    if not part.prominence or part.depth or part.is_quoted:
        return False
    if LABEL.match(text):
        return len(text) <= _LONGEST_LABELLED
    is_sentence = text[-1] in ".,;:!" and not text.isupper()
    return len(text) <= _LONGEST and not is_sentence and text[0] != "(" and bool(_WORD.search(text))


def _rank(title: Paragraph) -> tuple[float, ...]:
    if label := LABEL.match(title.plain):
        return (2 if label[1] else 1,)
    return 0, round(title.prominence), title.plain.isupper()
