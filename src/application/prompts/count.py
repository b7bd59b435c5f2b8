"""Use case: count the tokens of files as a model receives them, with any special tokens."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, cast

from ...domain.base.errors import InputError, errors_about
from ...domain.model.budget import LINES
from ..inputs.each_file import Failure, Watch, for_each_file
from ..inputs.listing import Walk, list_inputs
from ..inputs.sources import Origin, name_of, plain_text, source_at
from ..ports import Adapters, Readers, Source
from ..ports.read_options import ReadOptions

if TYPE_CHECKING:
    from ...domain.model.document import Document


class FileCount(NamedTuple):
    """The sizes of one file."""

    tokens: dict[str, int]
    bytes: int
    lines: int


def count_file(
    adapters: Adapters, origin: Origin, tokenizers: Iterable[str], options: ReadOptions
) -> FileCount:
    """Size a text file as it stands, or the text in a PDF or an office file."""
    with errors_about(name_of(origin)):
        source = source_at(origin, adapters.storage, options.max_input_bytes)
        text = _counted_text(source, adapters.readers, options)
    tokens = {name: adapters.tokenizers(name).count(text) for name in tokenizers}
    return FileCount(tokens, len(source.data), LINES.count(text))


def count_each_file(
    adapters: Adapters,
    location: str,
    tokenizer: str,
    options: ReadOptions,
    exclude: Sequence[str],
    watch: Watch,
) -> dict[str, int | str]:
    """Return the tokens of a file, or of each file in a folder; or why that one has no count."""
    adapters.readers.check(options)
    adapters.tokenizers(tokenizer)
    files = list_inputs(
        [location], adapters.storage, Walk(adapters.readers, options, exclude)
    ).files
    work = partial(_tokens_or_cause, adapters, tokenizer, options)
    results = dict(for_each_file(work, files, options, adapters.open_workers, watch))
    counts = {
        path: result.cause.lstrip(": ") if isinstance(result := results[path], Failure) else result
        for path in files
    }
    if adapters.storage.input(location).is_folder():
        return counts
    (only,) = counts.values()
    if isinstance(only, str):
        raise InputError(f"{location} {only}")
    return {location: only}


def _tokens_or_cause(
    adapters: Adapters, tokenizer: str, options: ReadOptions, address: str
) -> int | str:
    try:
        source = adapters.storage.input(address).read(options.max_input_bytes)
        return adapters.tokenizers(tokenizer).count(
            _counted_text(source, adapters.readers, options)
        )
    except InputError as error:
        return str(error)


def _counted_text(source: Source, readers: Readers, options: ReadOptions) -> str:
    named = [row for row in readers.formats if row.name == options.format]
    rows = named or readers.formats_of(source.name)
    if options.encoding or not any(row.is_binary for row in rows):
        return plain_text(source, readers, options.encoding)
    return cast("Document", readers.read(source, options, "document").content).text
