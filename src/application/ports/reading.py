"""The port for finding the speech or the text in an input's bytes."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from ...domain.model.kind import Kind
from ...domain.model.notice import Notice
from .read_options import ReadOptions

if TYPE_CHECKING:
    from ...domain.model.document import Document
    from ...domain.model.transcript import Transcript


Wanted = Kind | Literal["readable"] | None
"""What to read a source as. `None` is whichever kind it is.

`readable` is a document, but a transcript where the file is captions or records of speech.
"""


class Source(NamedTuple):
    """An input's bytes, and the name that output cites."""

    name: str
    data: bytes


class Reading(NamedTuple):
    """What a source turned out to be."""

    content: "Transcript | Document"
    encoding: str | None


class RawText(NamedTuple):
    """A text file's words as they stand, with what its first lines state."""

    text: str
    title: str | None = None
    date: str | None = None


class FormatInfo(Protocol):
    """What users are told about a format."""

    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> Kind: ...
    @property
    def suffixes(self) -> str: ...
    @property
    def summary(self) -> str: ...
    @property
    def is_binary(self) -> bool: ...


class Readers(NamedTuple):
    """The functions that find the speech or the text in a source."""

    formats: Sequence[FormatInfo]
    read: Callable[[Source, ReadOptions, Wanted], Reading]
    """Reads a source as that kind, or as whichever kind it is."""
    raw_text: Callable[[Source, ReadOptions], RawText | None]
    """A source's text at a fraction of the cost, or `None` if only its reader can give that."""
    read_text: Callable[[str, str, str | None], "Document"]
    """The structure of a text, given the name of its format and any pattern for headings."""
    decode: Callable[[bytes, str | None], tuple[str, list[Notice]]]
    """Bytes as plain text with any doubts, given their encoding if it is known."""
    check: Callable[[ReadOptions], None]
    """Raises `ArgumentError` for options that no input could be read with."""
    extras_for: Callable[[str], list[str]]
    """The installed extras that change how the format of that name is read."""
    suffixes_for: Callable[[ReadOptions], frozenset[str]]
    """The suffixes of the files that a walk takes without looking into them."""

    def formats_of(self, name: str) -> list[FormatInfo]:
        """The formats that a file's suffix stands for."""
        suffix = name[name.rfind(".") :].lower()
        return [row for row in self.formats if suffix in row.suffixes.split()]
