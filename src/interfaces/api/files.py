"""Reading, chunking and verifying files."""

from os import PathLike
from pathlib import Path

from ...application.output.stored import Problem
from ...application.ports import TokenizerSpec
from ...application.settings.limits import MAX_INPUT_BYTES
from ...application.settings.options import MaxTokens, Options, token_ceilings
from ...application.settings.read_options import GivenPairs
from ...application.use_cases.chunking import Result
from ...domain.errors import InputError, naming
from ...domain.index import ChunkIndex
from ...domain.transcripts.model import Segment, Transcript
from ...infrastructure.storage.inputs import read_file
from ...infrastructure.storage.ownership import is_output_of
from ..container import container


def read_transcript(
    path: str | PathLike[str],
    *,
    format: str | None = None,
    encoding: str | None = None,
    max_input_bytes: int = MAX_INPUT_BYTES,
    turn_pattern: str | None = None,
    fields: GivenPairs = None,
    rename: GivenPairs = None,
) -> list[Segment]:
    """The segments of a transcript in any known format, in order of time."""
    options = Options(
        format=format,
        encoding=encoding,
        max_input_bytes=max_input_bytes,
        raw_text=True,
        turn_pattern=turn_pattern,
        fields=fields,
        rename=rename,
    )
    with naming(path):
        source = read_file(Path(path), max_input_bytes)
        transcript = container.chunking().read(source, options, "transcript").content
    assert isinstance(transcript, Transcript)
    return list(transcript.segments)


def chunk_file(
    path: str | PathLike[str],
    output_dir: str | PathLike[str],
    *,
    profile: str | None = None,
    target_tokens: int | None = None,
    tokenizer: TokenizerSpec | None = None,
    max_tokens: MaxTokens = None,
    max_bytes: int | None = None,
    max_lines: int | None = None,
    overlap: int | None = None,
    layout: str | None = None,
    no_token_limit: bool = False,
    chunk_size: int | None = None,
    raw_text: bool = False,
    respect_headings: bool = True,
    respect_tables: bool = True,
    keep_tables_whole: bool = False,
    contextualize: bool = False,
    format: str | None = None,
    encoding: str | None = None,
    max_input_bytes: int = MAX_INPUT_BYTES,
    force: bool = False,
    log_previews: bool = False,
    turn_pattern: str | None = None,
    fields: GivenPairs = None,
    rename: GivenPairs = None,
    ocr: bool = False,
    ocr_language: str = "eng",
    boxes: bool = False,
) -> ChunkIndex:
    """What `chunkfit chunk` does for one file. The keywords are its flags."""
    keywords = {
        name: value for name, value in locals().items() if name not in ("path", "output_dir")
    }
    with naming(path):
        return chunk_path(Path(path), Path(output_dir), Options(**keywords)).output


def chunk_path(path: Path, folder: Path, options: Options) -> Result:
    """Chunk the file at `path` into `folder`."""
    source = read_file(path, options.max_input_bytes)
    if is_output_of(folder, path):
        raise InputError("is part of the output that would be replaced. Choose another folder.")
    return container.chunking().to_folder(source, folder, options)


def verify(
    output_dir: str | PathLike[str],
    source: str | PathLike[str] | None = None,
    *,
    max_tokens: MaxTokens = None,
    tokenizer: TokenizerSpec | None = None,
    max_input_bytes: int = MAX_INPUT_BYTES,
) -> list[Problem]:
    """What is wrong with the output in `output_dir`; nothing, if it holds.

    `max_tokens` adds ceilings to those in the index. `tokenizer` supplies a function or a
    tokenizer.json that the index names but cannot find by itself.
    """
    with naming(source):
        original = None if source is None else read_file(Path(source), max_input_bytes)
        check = container.verifying()
        return check(Path(output_dir), original, token_ceilings(max_tokens), tokenizer)
