"""A row of the table of formats."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from ...domain.model.kind import Kind
from .input_file import InputFile

if TYPE_CHECKING:
    from ...domain.model.document import Document
    from ...domain.model.transcript import Transcript
    from ...domain.reading.content.conservation import Evidence


class Format(NamedTuple):
    """One kind of file that chunkfit reads."""

    name: str
    """As `--format` takes it. A transcript format and a document format may share one."""
    kind: Kind
    suffixes: str
    """File suffixes, separated by spaces. A folder's walk takes the files that have one."""
    summary: str
    """For help and the manual."""
    read: Callable[[InputFile], "Transcript | Document"]
    own_text: Callable[[InputFile], "Evidence"]
    """The file's text without the reader's choices, which the reader's result is held to."""
    recognise: Callable[[InputFile], bool] | None = None
    """Tests a file's content. That overrules the suffix only if the format is binary."""
    is_binary: bool = False
    may_be_speech: bool = False
    """Whether the text of such a document is searched for a transcript first."""
    extra: tuple[str, str] | None = None
    """An extra that changes how it is read, and a module that shows it to be installed."""


def lazy(module: str, function: str, *arguments: object) -> Callable[[InputFile], Any]:
    """Return a call of `module.function(file, *arguments)` that imports `module` on first use."""

    def call(file: InputFile) -> Any:
        return getattr(import_module(f".{module}", __package__), function)(file, *arguments)

    return call
