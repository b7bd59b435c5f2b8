"""A prepared source as bytes."""

import json
import zlib

from ...domain.budget import utf8
from ...domain.passages.model import Said, Section, SourceText, Summary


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
