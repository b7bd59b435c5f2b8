"""Reading within a budget. These take sources, and need no earlier step."""

from collections.abc import Iterable
from typing import Unpack

from ...application.inputs.listing import patterns
from ...application.ports import TokenizerSpec
from ...application.search.outline import outline_source
from ...application.search.read import read_source
from ...application.search.request import Request
from ...application.search.search import Question, search_sources
from ...domain.search.dates import parse_period
from ...domain.search.model import Excerpts
from ...domain.search.places import parse_place
from ...domain.search.query import wordings_of
from ..container import container
from .keywords import SearchKeywords
from .locations import Location, Locations, location, locations
from .options import options_from

Time = str | int | None
Range = str | int | None


def outline(
    path: Location,
    max_tokens: int = 2000,
    *,
    tokenizer: TokenizerSpec = "claude",
    exclude: str | Iterable[str] = (),
    cursor: str | None = None,
    cache: bool = True,
    **reading: Unpack[SearchKeywords],
) -> Excerpts:
    """What is in a file or a folder, and what each part costs to read.

    Args:
        path: A file or a folder.
        max_tokens: The budget. The outline shows less depth to fit it.
        tokenizer: What the budget and the costs count in.
        exclude: What to pass over in a folder, as patterns of a `.gitignore`.
        cursor: From an earlier result that did not hold everything.
        cache: Whether to keep the files' text in the user's cache folder, for the next call.
        reading: `format`, `encoding`, `ocr` and the like, as for `chunk_file`.
    """
    return outline_source(
        container.adapters(),
        location(path),
        _request(max_tokens, tokenizer, cache, reading, exclude),
        cursor,
    )


def read(
    path: Location,
    max_tokens: int = 9000,
    *,
    tokenizer: TokenizerSpec = "claude",
    start: Time = None,
    end: Time = None,
    speaker: str | None = None,
    pages: Range = None,
    section: str | None = None,
    lines: Range = None,
    place: str | None = None,
    cursor: str | None = None,
    cache: bool = True,
    **reading: Unpack[SearchKeywords],
) -> Excerpts:
    """A part of a file, as far as the budget reaches. All filters that are given must hold.

    Args:
        path: A file.
        max_tokens: The budget, for the text with its citations and its closing line.
        start: The time to read from, as `"1:02:03"` or in milliseconds.
        end: The time to read to.
        speaker: A name, or a word of one.
        pages: As `"3"` or `"3-7"`. Slides count as pages.
        section: A heading, a word of one, or a path such as `"Fares > Dogs"`.
        lines: As `"10-20"`. In a transcript without times, turns count as lines.
        place: A citation's, such as `"pages 3-4"`. Here `"lines 10-20"` are the file's own lines,
            also in a transcript.
        cursor: From an earlier result of the same call, to go on where that ended.

    The other keywords are those of `outline`.
    """
    where = parse_place(start, end, speaker, pages, section, lines, place)
    request = _request(max_tokens, tokenizer, cache, reading)
    return read_source(container.adapters(), location(path), where, request, cursor)


def search(
    query: str,
    paths: Locations,
    max_tokens: int = 2000,
    *,
    tokenizer: TokenizerSpec = "claude",
    also: str | Iterable[str] = (),
    since: str | None = None,
    until: str | None = None,
    exclude: str | Iterable[str] = (),
    include: str | Iterable[str] = (),
    per_file: int | None = None,
    start: Time = None,
    end: Time = None,
    speaker: str | None = None,
    pages: Range = None,
    cache: bool = True,
    **reading: Unpack[SearchKeywords],
) -> Excerpts:
    """The passages that answer `query` best, the best first. No match gives an empty `text`.

    Args:
        query: A question, or some words. "A quoted phrase" must match.
        paths: One or several files or folders.
        max_tokens: The budget, for the passages with their citations.
        also: Other wordings of the same question, in the words that the text would use.
        since: Only files of that date or later: `"2025"`, `"2025-03"` or `"2025-03-19"`.
        until: Only files of that date or earlier.
        include: Only files that match one of these patterns, written as in a `.gitignore`.
        per_file: The most passages to take from one file. With 1, the result lists files.

    The other keywords are those of `read` and `outline`.
    """
    place = parse_place(start, end, speaker, pages)
    question = Question(wordings_of(query, also), place, parse_period(since, until), per_file)
    request = _request(max_tokens, tokenizer, cache, reading, exclude, include)
    return search_sources(container.adapters(), question, locations(paths), request)


def clear_cache() -> None:
    """Remove all that `outline`, `read` and `search` keep in the user's cache folder."""
    container.adapters().open_cache().clear()


def _request(
    max_tokens: int,
    tokenizer: TokenizerSpec,
    cache: bool,
    reading: SearchKeywords,
    exclude: str | Iterable[str] = (),
    include: str | Iterable[str] = (),
) -> Request:
    return Request(
        max_tokens=max_tokens,
        tokenizer=tokenizer,
        options=options_from(reading, SearchKeywords, "a search").reading,
        cache=cache,
        exclude=patterns(exclude),
        include=patterns(include),
    )
