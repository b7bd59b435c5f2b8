"""A saved article without the site around it. trafilatura only chooses among our own parts."""

import re
import warnings
from collections.abc import Mapping
from itertools import pairwise
from statistics import median

from .....domain.reading.content.ledger import Ledger
from .....domain.reading.content.parts import Paragraph, Part, text_of

_ARTICLE_TYPE = r"""(?:\w*Article|\w*BlogPosting)["']"""
_SCHEMA_ARTICLE = re.compile(
    rf""""@type"\s*+:\s*+\[?\s*+"{_ARTICLE_TYPE}|itemtype=["']https?://schema\.org/{_ARTICLE_TYPE}"""
)
_LETTERS = re.compile(r"[\W_]+")
_PIECE = 24
"""Texts are compared in pieces of this many letters, since some scripts have no spaces."""
_LONGEST_PAGE = 10_000_000
_SHORTEST_PROSE_BYTES = 80
_LONGEST_TEASER = 400


def declares_an_article(html: str, properties: Mapping[str, str]) -> bool:
    """Whether a page calls itself an article, by Open Graph or by schema.org."""
    is_declared = properties.get("og:type", "").strip().lower() == "article"
    return is_declared or _SCHEMA_ARTICLE.search(html) is not None


def only_the_article(parts: list[Part], html: str, title: str, ledger: Ledger) -> list[Part]:
    """The parts that are the article, with its title. All of them, if no article is found."""
    article = _Article(_extracted(html) if len(html) <= _LONGEST_PAGE else "")
    texts = [text_of([part], " ") for part in parts]
    found = [n for n, text in enumerate(texts) if article.holds(text)]
    prose = [n for n in found if _is_prose(texts[n])]
    if not prose:
        return parts
    kept = _grown(range(prose[0], prose[-1] + 1), set(found), parts)
    kept.update(_title_above(prose[0], parts, title))
    ledger.leave_aside("around_article", " ".join(t for n, t in enumerate(texts) if n not in kept))
    return [part for n, part in enumerate(parts) if n in kept]


def without_teaser_headings(parts: list[Part], title: str, *, is_article: bool) -> list[Part]:
    """`parts`, in which links to other pages are no headings if its own text follows them."""
    headings = {n: p for n, p in enumerate(parts) if isinstance(p, Paragraph) and p.level}
    lengths = {
        start: len(text_of(parts[start + 1 : end]))
        for start, end in pairwise([*headings, len(parts)])
        if headings[start].is_link and not _is_title(headings[start], title)
    }
    if not lengths:
        return parts
    *shorter, longest = sorted(lengths.values())
    are_teasers = bool(shorter) and median(shorter) < min(longest / 3, _LONGEST_TEASER)
    if not (is_article or (are_teasers and longest > 2 * _SHORTEST_PROSE_BYTES)):
        return parts
    # The heading of a box of links, such as "Read more", heads nothing else.
    boxes = [n - 1 for n in lengths if n - 1 in headings and not _is_title(headings[n - 1], title)]
    plain = {n: headings[n]._replace(level=0) for n in (*lengths, *boxes)}
    return [plain.get(n, part) for n, part in enumerate(parts)]


def _extracted(html: str) -> str:
    with warnings.catch_warnings(action="ignore"):  # It warns of proxies, which are never used.
        import trafilatura

    return trafilatura.extract(html, fast=True, include_comments=False) or ""


def _letters(text: str) -> str:
    return _LETTERS.sub("", text).casefold()


class _Article:
    """The text that trafilatura found."""

    def __init__(self, text: str) -> None:
        self._lines = set(map(_letters, text.splitlines()))
        letters = _letters(text)
        self._pieces = {letters[at : at + _PIECE] for at in range(len(letters))}

    def holds(self, text: str) -> bool:
        """Whether `text` is one of its lines, or at least half of `text` is in it."""
        letters = _letters(text)
        pieces = [letters[at : at + _PIECE] for at in range(0, len(letters) - _PIECE + 1, _PIECE)]
        known = sum(piece in self._pieces for piece in pieces)
        return letters in self._lines or 2 * known >= max(len(pieces), 1)


def _grown(span: range, found: set[int], parts: list[Part]) -> set[int]:
    """What was found in and next to `span`, with the prose, lists, tables and headings among it.

    trafilatura often misses an opening or a closing paragraph, so one more is tried at each end.
    """
    start, end = span.start, span.stop
    while start - 1 in found:
        start -= 1
    while end in found:
        end += 1
    kept: set[int] = set()
    for n in reversed(range(max(start - 1, 0), min(end + 1, len(parts)))):
        if n in found or _is_content(parts[n], is_before_content=n + 1 in kept):
            kept.add(n)
    return kept


def _is_content(part: Part, *, is_before_content: bool) -> bool:
    if not isinstance(part, Paragraph):
        return True
    is_heading = bool(part.level) and is_before_content
    return not part.is_link and (is_heading or bool(part.depth) or _is_prose(part.plain))


def _is_prose(text: str) -> bool:
    return len(text.encode()) >= _SHORTEST_PROSE_BYTES


def _title_above(start: int, parts: list[Part], title: str) -> list[int]:
    """The index of the last heading before `start` that is the page's title, if there is one."""
    above = [(n, p) for n, p in enumerate(parts[:start]) if isinstance(p, Paragraph) and p.level]
    return [n for n, heading in above if _is_title(heading, title)][-1:]


def _is_title(heading: Paragraph, title: str) -> bool:
    letters = _letters(heading.plain)
    return heading.level == 1 or (len(letters) > len(title) / 3 and letters in _letters(title))
