"""A prepared source as bytes, and as the rows that the engine indexes."""

import json
import zlib
from collections.abc import Iterator

from ...domain.budget import utf8
from ...domain.passages.model import Said, Section, SourceText, Summary
from ...domain.passages.terms import words_of
from .stemming import stem

# About 800 tokens: few enough rows to rank quickly, and short enough that nearness counts.
_UNITS_PER_ROW = 20


def packed(source: SourceText) -> bytes:
    """JSON and not a pickle, so that a cache can never run code."""
    return zlib.compress(utf8(json.dumps(source, ensure_ascii=False)), 1)


def unpacked(data: bytes) -> SourceText:
    """What `packed` was given."""
    source = SourceText(*json.loads(zlib.decompress(data).decode("utf-8", "surrogatepass")))
    return source._replace(
        summary=Summary(*source.summary),
        units=[(start, end) for start, end in source.units],
        sections=list(map(Section._make, source.sections)),
        said=list(map(Said._make, source.said)),
        omitted=[(start, end) for start, end in source.omitted],
    )


def rows_of(source: SourceText) -> Iterator[str]:
    """The terms of each stretch, with its speakers' names. Each reaches a unit into the next."""
    starts = [*source.term_starts, len(source.terms)]
    for first in range(0, len(source.units), _UNITS_PER_ROW):
        last = min(first + _UNITS_PER_ROW, len(source.units) - 1)
        said = source.said_between(source.units[first][0], source.units[last][1])
        names = " ".join(sorted({source.said[index].speaker or "" for index in said}))
        named = " ".join(stem(words_of(names), source.summary.language))
        yield f"{source.terms[starts[first] : starts[last + 1]]} {named}"
