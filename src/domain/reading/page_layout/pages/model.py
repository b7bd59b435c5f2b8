"""What stands on a page."""

from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import NamedTuple

from attrs import Factory, define, evolve

from .geometry import Frame, Rect, Rule, WordBoxes
from .marks import BULLET, SECTION_NUMBER

USUAL_SIZE = 10.0
SAME_LINE_EMS = 0.5
WIDE_GAP_EMS = 0.7
WORD_GAP_EMS = 0.1
LARGER = 1.12
"""The ratio from which type counts as larger than other type."""
_LONGEST_MARK = 8


class Lettering(NamedTuple):
    """How a word is printed."""

    size: float
    baseline: float
    bold: bool
    monospaced: bool
    upright: bool
    slanted: bool
    block: int = 0
    """The number of the tagged block that holds it, in the author's order. 0 if it has no tag."""


@define(eq=False)
class Phrase:
    """Words on one baseline. `order` is the first word's place in the page's drawing order."""

    text: str
    left: float
    right: float
    y: float
    order: int
    size: float
    bold: bool = False
    monospaced: bool = False
    upright: bool = True
    slanted: bool = False
    """Whether it runs diagonally."""
    bold_until: int = 0
    """The length of the text that is bold at its start, a section number included."""
    boxes: WordBoxes | None = None
    parts: Sequence["Phrase"] = ()
    """The phrases that this one was joined from."""
    wide_gaps: int = 0
    """Gaps after words, as between cells, in a line that was joined from several phrases."""
    ends_in_space: bool = False
    """Whether a space is drawn after its last word. Recorded for Korean, which wraps anywhere."""
    block: int = 0
    """The number of the tagged block that holds it, or 0."""

    @property
    def middle(self) -> float:
        """The height of the middle of its letters."""
        return self.y - self.size / 3

    @property
    def opens_with_bullet(self) -> bool:
        """Whether the line starts with a bullet. Word's second level has a typewriter's "o"."""
        first = self.parts[0] if self.parts else self
        is_letter_o = first.text == "o" and first.monospaced and not self.monospaced
        return is_letter_o or BULLET.match(self.text) is not None

    def words(self) -> Iterator[tuple[str, Rect]]:
        """Each word, and where it is."""
        for part in self.parts:
            yield from part.words()
        if not self.parts:
            yield from ((word, self.box_of(n)) for n, word in enumerate(self.text.split(" ")))

    def box_of(self, word: int) -> Rect:
        """Where the word with this index is, in a phrase that has no parts."""
        if self.boxes is None:
            return Rect(self.left, self.y - self.size, self.right, self.y)
        lefts, tops, rights, bottoms = self.boxes
        n = self.order + word
        return Rect(lefts[n], tops[n], rights[n], bottoms[n])

    def parted_at(self, offset: int) -> tuple["Phrase", "Phrase"]:
        """The line before and after an offset that lies between two words."""
        head, tail = self.text[:offset].rstrip(), self.text[offset:].lstrip()
        words = [
            Phrase(
                text,
                left,
                right,
                self.y,
                0,
                self.size,
                boxes=WordBoxes([left], [top], [right], [end]),
            )
            for text, (left, top, right, end) in self.words()
        ]
        lengths = list(accumulate(len(word.text) for word in words))
        count = bisect_right(lengths, len(head) - head.count(" "))
        return (
            evolve(self, text=head, parts=words[:count] or words[:1]),
            evolve(self, text=tail, parts=words[count:] or words[-1:], wide_gaps=0),
        )


CellLines = list[Phrase]
"""The lines of a table cell."""


@define(eq=False)
class PrintedTable:
    """Rows of equal length. `y` is the first baseline."""

    rows: list[list[CellLines]]
    header_rows: int
    left: float
    right: float
    y: float
    order: int
    size: float
    filler: int
    """How many dots and dashes, typed to lead the eye, were left out."""
    block: int
    """The first of the tagged blocks in it, or 0."""


class FieldOrComment(NamedTuple):
    """A form field or a reviewer's comment, as a line of text."""

    text: str
    box: Rect
    tick: str = ""
    """The state of a check box or a radio button, as it is written."""
    is_comment: bool = False


class Bookmark(NamedTuple):
    """An entry of the file's outline. `page` counts from 0."""

    level: int
    title: str
    page: int
    y: float | None


@define
class Page:
    """What one page shows, in the frame of its text."""

    frame: Frame
    box: Rect
    shown: Frame
    """The frame in which a viewer shows the page."""
    phrases: list[Phrase]
    tables: list[PrintedTable]
    rules: list[Rule]
    """The horizontal rules, from the top."""
    unseen: dict[str, str]
    """Text that is not shown as content, such as a watermark, by its kind."""
    fields: list[FieldOrComment] = Factory(list)
    pictures: list[Rect] = Factory(list)
    is_garbled: bool = False
    ruled_boxes: list[Rect] = Factory(list)
    """Ruled boxes that arrange the page and are no table."""
    heading_levels: dict[int, int] = Factory(dict)
    """For each block that the author tagged as a heading, its level."""
    has_false_tags: bool = False
    """Whether its tags state no headings, and only tables that it does not show."""
    added_ink: int = 0
    """How many characters were typed onto the page, and are no part of its text layer."""


class GroupKind(Enum):
    """What a group of lines is."""

    PROSE = auto()
    ITEM = auto()
    CODE = auto()
    FIELDS = auto()
    COMMENT = auto()
    HEADING = auto()


@define(eq=False)
class LineGroup:
    """Lines that belong together. A heading for a bookmark that is not printed has none."""

    role: GroupKind
    lines: list[Phrase] = Factory(list)
    level: int = 0
    title: str = ""


class Region:
    """A part of a page that is read by itself: a box, or one of several texts side by side."""

    def __init__(self, items: list[Phrase | PrintedTable]) -> None:
        self.items = sorted(items, key=attrgetter("order"))
        self.left = min(item.left for item in items)
        self.right = max(item.right for item in items)
        self.y = min(item.y for item in items)
        self.order = self.items[0].order


Item = Phrase | PrintedTable
Placed = Item | Region
Element = LineGroup | PrintedTable


def rows_of(phrases: Iterable[Phrase]) -> list[list[Phrase]]:
    """Phrases grouped by baseline, from the top, each group from the left."""
    rows: list[list[Phrase]] = []
    limit = float("-inf")
    for phrase in sorted(phrases, key=attrgetter("y")):
        if phrase.y <= limit:
            rows[-1].append(phrase)
            continue
        is_marked = (
            rows
            and phrase.y - limit < phrase.size / 3
            and all(is_raised_mark(r, phrase) for r in rows[-1])
        )
        rows.append([phrase, *rows.pop()] if is_marked else [phrase])
        limit = phrase.y + SAME_LINE_EMS * phrase.size
    for row in rows:
        if len(row) > 1:
            row.sort(key=attrgetter("left"))
    return rows


def is_raised_mark(mark: Phrase, phrase: Phrase) -> bool:
    """Whether `mark` refers to a note: it is short, small, and just above the line of `phrase`."""
    is_small = len(mark.text) <= _LONGEST_MARK and mark.size * LARGER < phrase.size < 2 * mark.size
    return is_small and 0 < phrase.y - mark.y < phrase.size / 2


def joined(phrases: Sequence[Phrase], barred: Container[Phrase] = ()) -> Phrase:
    """One line of phrases that stand side by side, in the type of the longest.

    A bar goes before each phrase in `barred`.
    """
    if len(phrases) == 1:
        return phrases[0]
    first, longest = phrases[0], max(phrases, key=lambda phrase: len(phrase.text))
    left, right = (
        min([phrase.left for phrase in phrases]),
        max([phrase.right for phrase in phrases]),
    )
    line = Phrase(first.text, left, right, longest.y, first.order, longest.size, parts=phrases)
    line.upright, line.bold_until, line.block = first.upright, first.bold_until, phrases[-1].block
    worded = phrases[1:] if SECTION_NUMBER.fullmatch(f"{first.text} ") else phrases
    line.bold = worded[0].bold and all(phrase.bold or phrase.monospaced for phrase in worded)
    line.ends_in_space = phrases[-1].ends_in_space
    line.monospaced = all(phrase.monospaced for phrase in phrases)
    for before, phrase in pairwise(phrases):
        gap = (phrase.left - before.right) / phrase.size
        is_bold_so_far = line.bold_until == len(line.text) or phrase is worded[0]
        if gap > WIDE_GAP_EMS and phrase is not worded[0] and line.text[-1].isalpha():
            line.wide_gaps += 1
        line.text += "" if abs(gap) < WORD_GAP_EMS else " | " if phrase in barred else " "
        if is_bold_so_far and phrase.bold_until:
            line.bold_until = len(line.text) + phrase.bold_until
        line.text += phrase.text
    return line


def lines_of(element: Element) -> list[Phrase]:
    """The lines of a paragraph, or of all the cells of a table."""
    if isinstance(element, PrintedTable):
        return [line for row in element.rows for cell in row for line in cell]
    return element.lines


def text_of(phrases: Iterable[Phrase]) -> str:
    """The words of `phrases`, in drawing order."""
    return " ".join(phrase.text for phrase in sorted(phrases, key=attrgetter("order")))


def ink(phrases: Iterable[Phrase]) -> int:
    """The number of visible characters."""
    return sum(len(phrase.text) - phrase.text.count(" ") for phrase in phrases)
