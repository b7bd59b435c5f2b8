"""Reading transcripts, and reading and checking stored output."""

import logging
from collections.abc import Iterator

from ...application.chunking.ceilings import MaxTokens, token_ceilings
from ...application.inputs.sources import name_of, source_at
from ...application.inspection import load_chunks as loading
from ...application.inspection.verify import Demands, Verify
from ...application.output.stored import Problem
from ...application.ports import TokenizerSpec
from ...application.ports.read_options import GivenPairs, ReadOptions
from ...domain.base.errors import errors_about
from ...domain.base.limits import MAX_INPUT_BYTES
from ...domain.model.chunk import Chunk
from ...domain.model.transcript import Segment, Transcript
from ..container import container
from .locations import FileLike, Location, location, origin


def read_transcript(
    path: FileLike,
    *,
    name: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
    max_input_bytes: int = MAX_INPUT_BYTES,
    turn_pattern: str | None = None,
    fields: GivenPairs = None,
    rename: GivenPairs = None,
) -> list[Segment]:
    """The segments of a transcript, from a path, bytes or a binary file object.

    `name` is the file's, as a hint of the format of bytes. The other keywords are `chunk_file`'s.
    """
    options = ReadOptions(
        format=format,
        encoding=encoding,
        max_input_bytes=max_input_bytes,
        turn_pattern=turn_pattern,
        fields=fields,
        rename=rename,
        raw_text=True,
    )
    found = origin(path, name, max_input_bytes)
    with errors_about(name_of(found) or "the data"):
        source = source_at(found, container.storage(), max_input_bytes)
        transcript = container.readers().read(source, options, "transcript").content
    assert isinstance(transcript, Transcript)
    return list(transcript.segments)


def load_chunks(output_dir: Location) -> Iterator[Chunk]:
    """The chunks that `chunk_file` or `chunk_files` stored, each with its `id` and `path`.

    It raises `OutputError` at a chunk that is not what its index describes.
    """
    return loading.load_chunks(container.storage(), location(output_dir))


def verify(
    output_dir: Location,
    source: Location | None = None,
    *,
    max_tokens: MaxTokens = None,
    tokenizer: TokenizerSpec | list[TokenizerSpec] | tuple[TokenizerSpec, ...] | None = None,
    max_input_bytes: int = MAX_INPUT_BYTES,
) -> list[Problem]:
    """What is wrong with the output in `output_dir`; nothing, if it holds. Doubts are logged.

    Args:
        output_dir: The output of one file, or of a batch.
        source: The file that was chunked, to check that nothing is missing or wrongly cited.
        max_tokens: Ceilings to check besides those in the index.
        tokenizer: Any functions or `tokenizer.json` files that the chunks were counted with.
        max_input_bytes: Refuse a larger source.
    """
    several = tokenizer if isinstance(tokenizer, list | tuple) else [tokenizer] if tokenizer else []
    demands = Demands(
        max_tokens=token_ceilings(max_tokens),
        tokenizers=several,
        max_input_bytes=max_input_bytes,
    )
    given = None if source is None else location(source)
    findings = Verify(container.adapters())(location(output_dir), given, demands)
    for warning in findings.warnings:
        logging.getLogger("chunkfit").warning("%s", warning)
    return findings.problems
