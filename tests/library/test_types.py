"""The annotations catch a user's slips, and allow what the manual shows."""

from typing import get_args, get_type_hints

from chunkfit import Chunk, DocumentChunker
from chunkfit.application.chunking.profiles import PROFILES
from chunkfit.application.output.layouts import LAYOUTS
from chunkfit.interfaces.api.keywords import ChunkKeywords


def test_the_types_name_exactly_the_profiles_and_layouts():
    hints = get_type_hints(ChunkKeywords)
    for name, known in (("profile", PROFILES), ("layout", LAYOUTS)):
        literal, _none = get_args(hints[name])
        assert set(get_args(literal)) == set(known)


def test_every_chunk_has_times_and_speakers():
    (chunk,) = DocumentChunker().split("Text.")
    assert type(chunk) is Chunk
    assert (chunk.start_ms, chunk.end_ms, chunk.speakers) == (None, None, [])
