"""`chunkfit chunk` on one input."""

from pathlib import Path

from ...application.settings.measures import packing_measure
from ...application.settings.options import Options
from ...domain.errors import naming
from ...infrastructure.readers.decoding import decode
from ...infrastructure.readers.formats import formats_named
from ..api.files import chunk_path
from ..container import container
from . import summary, terminal
from .flags import STDIO
from .inputs import read_argument, shown_name


def check(options: Options) -> None:
    """Refuse wrong usage before any input is read, and not once for each."""
    for spec in (options.tokenizer, *(spec for spec, _ in options.max_tokens)):
        if spec is not None:
            packing_measure(spec, container.tokenizers())
    if options.target_tokens is not None:
        container.chunking().plan(options, "document")
    if options.format is not None:
        formats_named(options.format)
    if options.encoding is not None:
        decode(b"", options.encoding)


def write(argument: str, folder: Path, options: Options, as_json: bool) -> None:
    """Chunk a file or stdin into `folder`."""
    with naming(shown_name(argument)):
        if argument == STDIO:
            source = read_argument(argument, options.max_input_bytes)
            index, unchanged = container.chunking().to_folder(source, folder, options)
        else:
            index, unchanged = chunk_path(Path(argument), folder, options)
    if as_json:
        summary.print_json(index, folder, unchanged=unchanged)
    else:
        summary.show(index, f"{'unchanged ' if unchanged else ''}in {folder}")
    summary.show_warnings(index)


def print_chunks(argument: str, options: Options) -> None:
    """Print the chunks of a file or stdin as JSON Lines."""
    with naming(shown_name(argument)):
        run = container.chunking().stream(read_argument(argument, options.max_input_bytes), options)
    terminal.emit(run.lines())
    summary.show(run.index(), "printed")
    summary.show_warnings(run.index())
