"""Use case: chunk one input into a folder, into memory, or into lines to print."""

from contextlib import suppress
from typing import NamedTuple

from attrs import fields

from ...domain.base.errors import BlankInputError, InputError, OutputError
from ...domain.model.chunk import Chunk
from ..inputs.sources import Origin, source_at
from ..output.index import GENERATOR, ChunkIndex, Settings
from ..output.names import INDEX
from ..output.ownership import owned_files
from ..output.stored import StoredOutput
from ..ports import Adapters, Source
from ..ports.measures import is_findable, packing_measure
from .indexing import source_hash, warnings_of
from .options import Options
from .plan import make_plan
from .run import Run
from .writing import replace_output


class Result(NamedTuple):
    """The index of an input's output, and whether that output was there already."""

    output: ChunkIndex
    unchanged: bool


def check_options(adapters: Adapters, options: Options) -> None:
    """Refuse wrong usage before any input is read, and not once for each."""
    limits = options.limits
    for spec in (limits.tokenizer, *(spec for spec, _ in limits.max_tokens)):
        if spec is not None:
            packing_measure(spec, adapters.tokenizers)
    if limits.target_tokens is not None or limits.profile not in (None, "none"):
        make_plan(options, "transcript", adapters.tokenizers)
    adapters.readers.check(options.reading)


def chunk_file(
    adapters: Adapters, origin: Origin, output: str, options: Options, path: str | None = None
) -> Result:
    """Write the chunks of an input to `output`, unless exactly those are there already.

    `path` is the input's path from the inputs' common parent: by default, its bare name.
    """
    storage = adapters.storage
    source = source_at(origin, storage, options.reading.max_input_bytes)
    files, path = storage.reader(output), path or source.name
    name = files.name_of(origin) if isinstance(origin, str) else None
    if name and name in owned_files(files):
        raise InputError(
            "is part of the output that would be replaced. Choose another folder.", "unsupported"
        )
    writer = storage.writer(
        output, options.storing.flush, [origin] if isinstance(origin, str) else []
    )
    if not options.storing.force and writer.is_idle() and not writer.exposes(INDEX):
        with suppress(OutputError):
            if _is_current(stored := StoredOutput(files), source, path, options, adapters):
                return Result(stored.index, unchanged=True)
    run = with_text(Run.of_source(adapters, source, path, options))
    replace_output(files, writer, run.files(), force=options.storing.force)
    return Result(run.index(), unchanged=False)


def split_file(
    adapters: Adapters, origin: Origin, options: Options, path: str | None
) -> tuple[list[Chunk], list[str]]:
    """Return the chunks of an input, and its reader's warnings."""
    source = source_at(origin, adapters.storage, options.reading.max_input_bytes)
    run = with_text(Run.of_source(adapters, source, path or source.name, options))
    return list(run.chunks()), warnings_of(run.content.notices)


def run_to_print(
    adapters: Adapters, origin: Origin, options: Options, path: str | None = None
) -> Run:
    """Return the run that gives the chunks of an input as lines."""
    source = source_at(origin, adapters.storage, options.reading.max_input_bytes)
    source = source._replace(name=path or source.name)  # No folder tells printed inputs apart.
    return with_text(Run.of_source(adapters, source, source.name, options, is_printed=True))


def lines_to_print(
    adapters: Adapters, origin: Origin, options: Options, path: str | None = None
) -> tuple[tuple[str, ...], ChunkIndex]:
    """Return all lines of an input at once, with its index, so that a worker can hand them back."""
    run = run_to_print(adapters, origin, options, path)
    return tuple(run.lines()), run.index()


def with_text(run: Run) -> Run:
    """Return `run`, or raise `BlankInputError` if it would give no chunk."""
    if run.is_blank:
        raise BlankInputError("is empty: it holds no text to chunk.")
    return run


def _is_current(
    stored: StoredOutput, source: Source, path: str, options: Options, adapters: Adapters
) -> bool:
    """Whether this run would write the same again."""
    index, info = stored.index, stored.index.source
    if index.generator != GENERATOR or info is None:
        return False
    if (info.file, info.full_path, info.sha256) != (source.name, path, source_hash(source)):
        return False
    if list(index.extras or ()) != adapters.readers.extras_for(info.format):
        return False
    if options.limits.counts_segments and not index.is_transcript:
        return False
    due = make_plan(options, index.kind, adapters.tokenizers).settings()
    same = all(getattr(index, f.name) == getattr(due, f.name) for f in fields(Settings))
    # A function or a tokenizer.json may have changed under its name.
    comparable = all(map(is_findable, (index.tokenizer, *index.ceilings)))
    return same and comparable and stored.is_intact()
