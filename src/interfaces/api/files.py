"""Reading transcripts, and reading and checking stored output."""

import logging
from collections.abc import Iterator, Sequence

from ...application.chunking.options import MaxTokens, Options, token_ceilings
from ...application.inspection.verify import Demands
from ...application.output.stored import Problem
from ...application.ports import TokenizerSpec
from ...application.ports.limits import MAX_INPUT_BYTES
from ...application.ports.read_options import GivenPairs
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
    keywords = {key: value for key, value in locals().items() if key not in ("path", "name")}
    options = Options(**keywords, raw_text=True)
    transcript, _ = container.split().file(
        origin(path, name, max_input_bytes), options, "transcript"
    )
    assert isinstance(transcript, Transcript)
    return list(transcript.segments)


def load_chunks(output_dir: Location) -> Iterator[Chunk]:
    """The chunks that `chunk_file` or `chunk_files` stored, each with its `id` and `path`.

    It raises `OutputError` at a chunk that is not what its index describes.
    """
    return container.load_chunks()(location(output_dir))


def verify(
    output_dir: Location,
    source: Location | None = None,
    *,
    max_tokens: MaxTokens = None,
    tokenizer: TokenizerSpec | Sequence[TokenizerSpec] | None = None,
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
    several = [tokenizer] if isinstance(tokenizer, str) or callable(tokenizer) else tokenizer or ()
    demands = Demands(
        max_tokens=token_ceilings(max_tokens),
        tokenizers=several,
        max_input_bytes=max_input_bytes,
    )
    given = None if source is None else location(source)
    findings = container.verify()(location(output_dir), given, demands)
    for warning in findings.warnings:
        logging.getLogger("chunkfit").warning("%s", warning)
    return findings.problems
