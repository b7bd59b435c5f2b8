"""Reading within a budget. These take sources, and need no earlier step."""

from typing import TypedDict, Unpack

from ...application.collection import Request
from ...application.ports import TokenizerSpec
from ...application.settings.read_options import GivenPairs, ReadOptions
from ...domain.passages.model import Excerpts
from ...domain.passages.places import parse_place
from ..container import container
from .locations import Location, Locations, location, locations

Time = str | int | None
Range = str | int | None


class Reading(TypedDict, total=False):
    """The keywords of `chunk_file` that say how a file is read."""

    format: str | None
    encoding: str | None
    turn_pattern: str | None
    fields: GivenPairs
    rename: GivenPairs
    ocr: bool
    ocr_language: str
    max_input_bytes: int


def outline(
    path: Location,
    max_tokens: int = 2000,
    *,
    tokenizer: TokenizerSpec = "claude",
    cursor: str | None = None,
    cache: bool = True,
    **reading: Unpack[Reading],
) -> Excerpts:
    """What is in a file or a folder, and what each part costs to read.

    Args:
        path: A file or a folder.
        max_tokens: The budget. The outline shows less depth to fit it.
        tokenizer: What the budget and the costs count in.
        cursor: From an earlier result that did not hold everything.
        cache: Whether to keep the files' text in the user's cache folder, for the next call.
        reading: `format`, `encoding`, `ocr` and the like, as for `chunk_file`.
    """
    return container.outline()(
        location(path), _request(max_tokens, tokenizer, cache, reading), cursor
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
    cursor: str | None = None,
    cache: bool = True,
    **reading: Unpack[Reading],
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
        cursor: From an earlier result of the same call, to go on where that ended.

    The other keywords are those of `outline`.
    """
    place = parse_place(start, end, speaker, pages, section, lines)
    request = _request(max_tokens, tokenizer, cache, reading)
    return container.read()(location(path), place, request, cursor)


def search(
    query: str,
    paths: Locations,
    max_tokens: int = 2000,
    *,
    tokenizer: TokenizerSpec = "claude",
    start: Time = None,
    end: Time = None,
    speaker: str | None = None,
    pages: Range = None,
    cache: bool = True,
    **reading: Unpack[Reading],
) -> Excerpts:
    """The passages that answer `query` best, the best first. No match gives an empty `text`.

    Args:
        query: A question, or some words. "A quoted phrase" must match.
        paths: One or several files or folders.
        max_tokens: The budget, for the passages with their citations.

    The other keywords are those of `read`.
    """
    place = parse_place(start, end, speaker, pages)
    request = _request(max_tokens, tokenizer, cache, reading)
    return container.search()(query, locations(paths), place, request)


def clear_cache() -> None:
    """Remove all that `outline`, `read` and `search` keep in the user's cache folder."""
    container.manage_cache()(clear=True)


def _request(max_tokens: int, tokenizer: TokenizerSpec, cache: bool, reading: Reading) -> Request:
    return Request(
        max_tokens=max_tokens, tokenizer=tokenizer, options=ReadOptions(**reading), cache=cache
    )
