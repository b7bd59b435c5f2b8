"""A prepared source as bytes, and as the rows that the engine indexes."""

import json
import zlib

from ...application.ports.search_index import StoredSource
from ...domain.search.model import Said, Section, SourceText, Summary
from ...domain.search.stretches import Stretch, stretches_of
from ...domain.search.terms import Lexicon
from .stemming import stem


def packed(source: SourceText) -> StoredSource:
    """As JSON and not a pickle, so that a cache can never run code."""
    data = zlib.compress(json.dumps(source, separators=(",", ":")).encode(), 1)
    return StoredSource(source.summary, data, stretches(source), source.spellings)


def stretches(source: SourceText) -> list[Stretch]:
    """The rows of the index."""
    return list(stretches_of(source, Lexicon(source.summary.language, stem)))


def unpacked(data: bytes) -> SourceText:
    """The source in a `StoredSource`'s data."""
    source = SourceText(*json.loads(zlib.decompress(data)))
    return source._replace(
        summary=Summary(*source.summary),
        units=[(start, end) for start, end in source.units],
        sections=list(map(Section._make, source.sections)),
        said=list(map(Said._make, source.said)),
        omitted=[(start, end) for start, end in source.omitted],
    )
