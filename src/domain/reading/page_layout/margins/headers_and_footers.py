"""Running headers, footers and page numbers.

A line is left out if it stands apart at the top or bottom of its page, and most pages with a line
at that height repeat one there, word for word or with a number that keeps step with the page.
So is a page's first or last line that many pages repeat. What does not repeat is kept.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import pairwise, starmap, takewhile

from attrs import define

from ...content.ledger import Ledger
from ..pages.marks import roman_value
from ..pages.model import LARGER, Page, Phrase, rows_of, text_of
from ..pages.wrapping import drop, is_same_size
from ..thresholds import Prose, Tables

_LARGEST_HEAD = 1.5
_MARGIN_SHARE = 0.2
_MOST_LINES = 3
_NUMBER_APART_EMS = 1.4
_FEWEST_PAGES = 3
_LEAST_PAGE_SHARE = 0.25
_FEWEST_HEADER_CELLS = 3
_LONGEST_LINE = 300
_NUMBER = re.compile(r"(?<!\d)\d{1,6}(?!\d)|\b[ivxl]{1,7}\b")
_PAGE_NUMBER = re.compile(r"(?:[Pp]age |[-–—] ?)?(\d{1,6}|[ivxl]{1,7})(?: ?(?:/|of) ?\d+| ?[-–—])?")
_CALLED_A_PAGE = re.compile(r"[Pp]age |[-–—].*[-–—]$")
_PAGE_WORD = re.compile(
    r"\b(?:p|pg|pag|page|p[aá]gina|s|seite|side|sida|sivu|str|strona|sheet|slide|folio|стр)\W*$",
    re.I,
)
_OF_PAGES = re.compile(r" ?(?:/|of|von|de|sur|di|van) ?\d")
_LABEL = re.compile(r"(?:[^\W\d]{3}[.:]?[ -]?|No\.? ?|Nr\.? ?|[#№] ?)(?:\d+[-/])?$")
_HIGHEST_PAGE_NUMBER = 1000
_LONGEST_LABEL_WORDS = 3
_WORD = re.compile(r"[^\W\d]+")


@define(eq=False)
class _MarginLine:
    phrases: list[Phrase]
    text: str
    page: int
    height: int
    """Points from the top edge or, if negative, from the bottom edge."""
    keys: set[Hashable]
    """What the line would share with a repeat of itself."""


def remove_headers_and_footers(pages: list[Page], body_size: float, ledger: Ledger) -> None:
    """Take page numbers and repeated headers and footers off the pages."""
    margins = [list(_margins(page, index, body_size)) for index, page in enumerate(pages)]
    lines = [line for page in margins for margin in page for line in margin]
    # Without this, a document with a line to a page would be left empty.
    has_body = [
        bool(page.pictures or page.tables)
        or len(page.phrases)
        > len({phrase for side in sides for line in side for phrase in line.phrases})
        for page, sides in zip(pages, margins, strict=True)
    ]
    seen = Counter(key for line in lines if has_body[line.page] for key in line.keys)
    repeated = _running(lines, seen, pages) | _page_numbers(lines)
    for page, page_margins in zip(pages, margins, strict=True):
        phrases = {
            phrase
            for margin in page_margins
            for line in takewhile(repeated.__contains__, margin)
            for phrase in line.phrases
        }
        take_off(phrases, page, "page_furniture", ledger)
    for _ in range(_MOST_LINES if pages[1:] else 0):
        repeats = [
            *_repeats(pages, body_size, at_foot=True),
            *_repeats(pages, body_size, at_foot=False),
        ]
        for line in repeats:
            take_off(set(line.phrases), pages[line.page], "page_furniture", ledger)
        if not repeats:
            break


def take_off(phrases: set[Phrase], page: Page, reason: str, ledger: Ledger) -> None:
    """Remove `phrases` from `page`, and count them as left out for `reason`."""
    if phrases:
        page.phrases = [phrase for phrase in page.phrases if phrase not in phrases]
        ledger.drop(reason, text_of(phrases))


def _running(
    lines: list[_MarginLine], seen: Counter[Hashable], pages: list[Page]
) -> set[_MarginLine]:
    repeats = defaultdict(list)
    for line in lines:
        if any(seen[key] > 1 for key in line.keys):
            repeats[line.height].append(line)
    occupied = Counter(h for page in pages for h in _heights(page)) if repeats else Counter()
    fewest = min(_FEWEST_PAGES, max(2, len(pages) - 1))
    words = {
        height: {word for line in alike for word in _WORD.findall(line.text)}
        for height, alike in repeats.items()
        if len(alike) >= max(fewest, _LEAST_PAGE_SHARE * (alike[-1].page - alike[0].page))
        and 2 * len(alike) > occupied[height]
    }
    # A first page often arranges the same words in another way.
    return {line for height in words for line in repeats[height]} | {
        line
        for line in lines
        if line.height in words and set() < set(_WORD.findall(line.text)) <= words[line.height]
    }


def _repeats(pages: list[Page], body_size: float, *, at_foot: bool) -> Iterator[_MarginLine]:
    """The last or first lines of pages that repeat. A footer may follow the text to any height.

    A line with no page number stays where it first occurs. It must be on most pages, unless the
    author's tags leave it out of the text.
    """
    alike: dict[Hashable, list[_MarginLine]] = defaultdict(list)
    numbered: dict[Hashable, set[_MarginLine]] = defaultdict(set)
    for index, page in enumerate(pages):
        row = _outermost(page, at_foot=at_foot) or (
            _small_print(page, body_size) if at_foot else []
        )
        if row and row[0].size < _LARGEST_HEAD * body_size:
            line = _line(page, index, row)
            alike[line.text].append(line)
            for number, lead in _numbers_in(line.text, row, index):
                if at_foot or number[0] in (row[0].text, row[-1].text):
                    rest = f"{line.text[: number.start()]} {line.text[number.end() :]}"
                    numbered[lead, *sorted(rest.split())].add(line)
    fewest = min(_FEWEST_PAGES, max(2, len(pages)))
    counted = {line for lines in numbered.values() if len(lines) >= fewest for line in lines}
    yield from sorted(counted, key=lambda line: line.page)
    for first, *others in alike.values():
        is_untagged = not first.phrases[0].block and any(r.block for r in pages[first.page].phrases)
        if is_untagged or len(others) + 1 >= max(_FEWEST_PAGES, len(pages) / 2):
            yield from others


def _outermost(page: Page, *, at_foot: bool) -> list[Phrase]:
    """The page's last or first line, unless that is all of its text, or a row of a table."""
    upright = [phrase for phrase in page.phrases if phrase.upright]
    heights = [phrase.y for phrase in upright] + [table.y for table in page.tables]
    edge = max(heights, default=0) if at_foot else min(heights, default=0)
    rows = rows_of(
        phrase for phrase in upright if abs(phrase.y - edge) < Tables.FRAME_EMS * phrase.size
    )
    row, *inner = (rows[::-1] if at_foot else rows) or [[]]
    if not row or len(row) == len(heights) or abs(row[0].y - edge) > row[0].size:
        return []
    for other in inner[:1]:
        is_close = abs(drop(row[0], other[0])) < Prose.APART_EMS
        is_in_text = is_close and (at_foot or is_same_size(row[0], other[0]))
        if is_in_text or min(len(row), len(other)) > 1:
            return []
    return row


def _small_print(page: Page, body_size: float) -> list[Phrase]:
    """The few lines below all of a page's other text, if they are in smaller type and no table."""
    heights = [p.y for p in page.phrases if LARGER * p.size > body_size]
    if not heights:
        return []
    end = max(heights + [table.y for table in page.tables])
    rows = rows_of(phrase for phrase in page.phrases if phrase.y > end and phrase.upright)
    if len(rows) > _MOST_LINES or any(starmap(_is_table_row, pairwise(rows))):
        return []
    return [phrase for row in rows for phrase in row]


def _page_numbers(lines: list[_MarginLine]) -> set[_MarginLine]:
    """Lines that are only a number: the page's own, one in step with others, or called a page."""
    leads = {
        line: _value(printed[1]) - line.page
        for line in lines
        if (printed := _PAGE_NUMBER.fullmatch(line.text))
    }
    seen = Counter(leads.values())
    return {
        line
        for line, lead in leads.items()
        if lead == 1 or seen[lead] >= _FEWEST_PAGES or _CALLED_A_PAGE.match(line.text)
    }


def _margins(page: Page, index: int, body_size: float) -> Iterator[list[_MarginLine]]:
    """The lines that could be a header and those that could be a footer, from the edge inward."""
    depth = _MARGIN_SHARE * (page.box.bottom - page.box.top)
    # A line farther in is no header or footer, nor near enough to hold one in the text.
    high, low = page.box.top + 1.5 * depth, page.box.bottom - 1.5 * depth
    rows = rows_of(
        [phrase for phrase in page.phrases if not high < phrase.y < low and phrase.upright]
    )
    for edge, inward in ((page.box.top, rows), (page.box.bottom, rows[::-1])):
        apart = 0
        for count, row in enumerate(inward[:_MOST_LINES], 1):
            first = row[0]
            inner = inward[count] if count < len(inward) else None
            if abs(first.y - edge) > depth or _is_table_row(row, inner):
                break
            if first.size > LARGER * body_size and abs(first.y - edge) > depth / 3:
                break
            is_number = _PAGE_NUMBER.fullmatch(first.text) and (
                len(row) == 1 or row[1].left - first.right > depth
            )
            least = _NUMBER_APART_EMS if is_number else Prose.APART_EMS
            if inner is None or abs(inner[0].y - first.y) > least * first.size:
                apart = count
        yield [_line(page, index, row) for row in inward[:apart]]


def _is_table_row(row: list[Phrase], inner: list[Phrase] | None) -> bool:
    return (
        inner is not None
        and len(row) == len(inner) >= _FEWEST_HEADER_CELLS
        and all(a.left < b.right and b.left < a.right for a, b in zip(row, inner, strict=True))
    )


def _heights(page: Page) -> set[int]:
    """The heights at which the page's margins hold text."""
    _, top, _, bottom = page.box
    depth = _MARGIN_SHARE * (bottom - top) + 1
    return {
        _height(page, phrase)
        for phrase in page.phrases
        if not top + depth < phrase.y < bottom - depth
    }


def _height(page: Page, phrase: Phrase) -> int:
    from_top, from_bottom = phrase.y - page.box.top, page.box.bottom - phrase.y
    return round(from_top if from_top < from_bottom else -from_bottom)


def _line(page: Page, index: int, row: list[Phrase]) -> _MarginLine:
    height = _height(page, row[0])
    text = " ".join(phrase.text for phrase in row)
    keys: set[Hashable] = {(height, text)}
    for number, lead in _numbers_in(text, row, index):
        keys.add((height, lead, text[: number.start()], text[number.end() :]))
        # Beside a page number that stands by itself, the words may change from page to page.
        if number[0] in (row[0].text, row[-1].text):
            keys.add((height, lead))
    return _MarginLine(row, text, index, height, keys)


def _numbers_in(text: str, row: list[Phrase], page: int) -> Iterator[tuple[re.Match[str], int]]:
    """Each number in a line that could be the page's, and its lead over the page's index."""
    for number in _NUMBER.finditer(text) if len(text) <= _LONGEST_LINE else ():
        if not _names_the_content(number, row):
            yield number, _value(number[0]) - page


def _names_the_content(number: re.Match[str], row: list[Phrase]) -> bool:
    """Whether a number is that of an invoice or the like, which also keeps step with the page."""
    before, after = number.string[: number.start()], number.string[number.end() :]
    if _PAGE_WORD.search(before) or _OF_PAGES.match(after) or not _LABEL.search(before):
        return False
    if _value(number[0]) >= _HIGHEST_PAGE_NUMBER:
        return True
    own = next((phrase.text for phrase in row if f"{before[-2:]}{number[0]}" in phrase.text), None)
    return own is not None and own.count(" ") < _LONGEST_LABEL_WORDS


def _value(number: str) -> int:
    return int(number) if number.isdecimal() else roman_value(number)
