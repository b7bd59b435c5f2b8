"""A reading as the bytes that an index stores."""

import json
import zlib

from ...application.ports.search_index import PackedReading
from ...domain.search.model import Said, Section, SourceText, Summary

_FASTEST = 1


def packed_reading(source: SourceText) -> PackedReading:
    """Return `source` as compressed JSON. Unlike a pickle, that can never run code."""
    data = json.dumps(source, separators=(",", ":")).encode()
    return PackedReading(source.summary, zlib.compress(data, _FASTEST))


def unpacked_reading(data: bytes) -> SourceText:
    """Return the source in the data of a `PackedReading`."""
    source = SourceText(*json.loads(zlib.decompress(data)))
    return source._replace(
        summary=Summary(*source.summary),
        units=[(start, end) for start, end in source.units],
        sections=list(map(Section._make, source.sections)),
        said=list(map(Said._make, source.said)),
        omitted=[(start, end) for start, end in source.omitted],
    )
