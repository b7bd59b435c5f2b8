"""The type in which most of a document is set."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from ..pages.model import USUAL_SIZE, Page
from ..pages.wrapping import reads_on
from ..thresholds import Prose

_USUAL_LEADING = 1.2
_WIDEST_LEADING = 2.6
_PAGES_SAMPLED = 16
_FEWEST_PROSE_CHARACTERS = 150
_MONOSPACED_SHARE = 0.9


class BodyType(NamedTuple):
    """The type of most of a document."""

    size: float
    bold: bool
    monospaced: bool
    leading: float
    """The distance between baselines inside a paragraph, in ems."""


def body_type(pages: list[Page]) -> BodyType:
    """The size, weight and line spacing of most of the text."""
    faces: Counter[tuple[float, bool, bool]] = Counter()
    leadings: Counter[float] = Counter()
    for page in pages:
        for phrase in page.phrases:
            faces[phrase.size, phrase.bold, phrase.monospaced] += len(phrase.text)
    for page in pages[:: len(pages) // _PAGES_SAMPLED + 1]:
        for above, below in pairwise(page.phrases):
            leading = (below.y - above.y) / above.size
            may_be_full = len(above.text) > Prose.FULL_LINE_CHARACTERS or not below.text.isascii()
            if may_be_full and 1 <= leading < _WIDEST_LEADING and reads_on(above, below):
                leadings[round(leading, 1)] += 1
    # Where there is little but tables and their titles, the titles must not pass for the body.
    tables = [table for page in pages for table in page.tables]
    if tables and faces.total() < _FEWEST_PROSE_CHARACTERS:
        faces[tables[0].size, False, False] += _FEWEST_PROSE_CHARACTERS
    typed = sum(count for (_, _, monospaced), count in faces.items() if monospaced)
    is_typed = typed > _MONOSPACED_SHARE * faces.total()
    prose: Counter[tuple[float, bool]] = Counter()
    for (size, bold, monospaced), count in faces.items():
        if monospaced == is_typed:
            prose[round(size, 1), bold] += count
    size, bold = max(prose, key=prose.__getitem__, default=(USUAL_SIZE, False))
    return BodyType(
        size, bold, is_typed, max(leadings, key=leadings.__getitem__, default=_USUAL_LEADING)
    )
