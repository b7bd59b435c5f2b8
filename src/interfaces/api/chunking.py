"""Chunking files into folders."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from attrs import fields_dict

from ...application.chunking.chunk_files import Running
from ...application.chunking.options import LayoutName, MaxTokens, Options, ProfileName
from ...application.inputs.listing import patterns
from ...application.output.index import ChunkIndex
from ...application.output.manifest import Manifest
from ...application.ports import TokenizerSpec
from ...application.ports.limits import MAX_INPUT_BYTES
from ...application.ports.read_options import GivenPairs
from ...domain.base.errors import errors_about
from ...domain.model.budget import TokenBudget
from ..container import container
from .locations import Location, Locations, location, locations


def chunk_file(
    path: Location,
    output_dir: Location,
    *,
    profile: ProfileName | None = None,
    target_tokens: int | None = None,
    tokenizer: TokenizerSpec | None = None,
    max_tokens: MaxTokens = None,
    max_bytes: int | None = None,
    max_lines: int | None = None,
    max_line_length: int | None = None,
    budget: TokenBudget | None = None,
    overlap: int | None = None,
    layout: LayoutName | None = None,
    no_token_limit: bool = False,
    chunk_size: int | None = None,
    raw_text: bool = False,
    respect_headings: bool = True,
    respect_tables: bool = True,
    keep_tables_whole: bool = False,
    contextualize: bool = False,
    with_title: bool = False,
    min_tokens: int | None = None,
    prefix: str = "",
    format: str | None = None,
    encoding: str | None = None,
    heading_pattern: str | None = None,
    turn_pattern: str | None = None,
    fields: GivenPairs = None,
    rename: GivenPairs = None,
    ocr: bool = False,
    ocr_language: str = "eng",
    boxes: bool = False,
    max_input_bytes: int = MAX_INPUT_BYTES,
    flush: bool = True,
    force: bool = False,
    log_previews: bool = False,
) -> ChunkIndex:
    """Cut one file into chunks that fit, and write them and their index to `output_dir`.

    It is what `chunkfit chunk` does, and the keywords are its flags. Output that is already
    up to date is left as it is.

    Args:
        path: A file, or an `s3://` URL.
        output_dir: A folder, or an `s3://` URL. Other people's files in it are kept.
        profile: A set of defaults: `claude-code`, `agent`, `rag` or `none`.
        target_tokens: The size to fill.
        tokenizer: What the target counts in: a name, or a function from text to a count.
        max_tokens: Further ceilings, as `N`, `"NAME=N"` or `{NAME: N}`.
        max_bytes: A ceiling in bytes.
        max_lines: A ceiling in lines.
        max_line_length: A ceiling on the characters in one line.
        budget: The target and all ceilings at once, in place of the six keywords above.
        overlap: Tokens to repeat from the chunk before.
        layout: `json`, `markdown` or `jsonl`.
        no_token_limit: Pack a transcript by its number of segments, whatever their size.
        chunk_size: That number. It implies `no_token_limit`.
        raw_text: Keep each segment's markup too, in the `json` layout.
        respect_headings: Whether a heading always starts a chunk under `rag`.
        respect_tables: Whether a table is a chunk of its own under `rag`.
        keep_tables_whole: Let a table pass the target, though not a ceiling.
        contextualize: Put the heading path in each chunk's `context`.
        with_title: Start each `context` with the document's title, or else its file's name.
        min_tokens: Join a section with fewer tokens to its neighbour.
        prefix: Start each chunk's `context` with this, inside the budget.
        format: The input's format, if it should not be detected.
        encoding: The input's encoding, if it should not be detected.
        heading_pattern: A regular expression. Each line that starts with a match is a heading.
        turn_pattern: A regular expression for what opens a turn, with groups `speaker` and `time`.
        fields: Which fields of JSON or CSV hold a transcript, as `{"text": "body", "start": "ts"}`.
        rename: New names for speakers, as `{"SPEAKER_00": "Ana"}`.
        ocr: Read scans and pictures with the `tesseract` program.
        ocr_language: Their language, by tesseract's code.
        boxes: Record where each chunk is on the pages of a PDF.
        max_input_bytes: Refuse a larger input.
        flush: Whether the chunks must reach the disk before their index does.
        force: Write again even if nothing changed, or another program's file is in the way.
        log_previews: Put the first words of each chunk in the debug log.
    """
    options = _options_among(locals())
    with errors_about(path):
        return container.chunk_file()(location(path), location(output_dir), options).output


def chunk_files(
    inputs: Locations,
    output_dir: Location,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    prune: bool = False,
    exclude: str | Iterable[str] = (),
    timeout: float | None = None,
    profile: ProfileName | None = None,
    target_tokens: int | None = None,
    tokenizer: TokenizerSpec | None = None,
    max_tokens: MaxTokens = None,
    max_bytes: int | None = None,
    max_lines: int | None = None,
    max_line_length: int | None = None,
    budget: TokenBudget | None = None,
    overlap: int | None = None,
    layout: LayoutName | None = None,
    no_token_limit: bool = False,
    chunk_size: int | None = None,
    raw_text: bool = False,
    respect_headings: bool = True,
    respect_tables: bool = True,
    keep_tables_whole: bool = False,
    contextualize: bool = False,
    with_title: bool = False,
    min_tokens: int | None = None,
    prefix: str = "",
    format: str | None = None,
    encoding: str | None = None,
    heading_pattern: str | None = None,
    turn_pattern: str | None = None,
    fields: GivenPairs = None,
    rename: GivenPairs = None,
    ocr: bool = False,
    ocr_language: str = "eng",
    boxes: bool = False,
    max_input_bytes: int = MAX_INPUT_BYTES,
    flush: bool = True,
    force: bool = False,
    log_previews: bool = False,
) -> Manifest:
    """Chunk files and folders, each file into a folder of its own, and write a manifest.

    A file that fails does not raise: its entry in the manifest's `files` has the error.

    Args:
        inputs: One or several files, folders or `s3://` URLs.
        output_dir: A folder, or an `s3://` URL.
        jobs: How many processes to use; by default one for each core.
        scheduler: The address of a Dask scheduler, whose workers then do the work.
        prune: Remove the output of earlier inputs that are gone.
        exclude: What to pass over in folders, as patterns of a `.gitignore`.
        timeout: Seconds for each file; by default ten minutes, and more for a large one.

    The other keywords are those of `chunk_file`.
    """
    options = _options_among(locals())
    running = Running(jobs=jobs, scheduler=scheduler, timeout=timeout)
    chunk = partial(container.chunk_files(), prune=prune, exclude=patterns(exclude))
    return chunk(locations(inputs), location(output_dir), options, running).manifest


def _options_among(arguments: Mapping[str, Any]) -> Options:
    return Options(**{name: arguments[name] for name in fields_dict(Options)})
