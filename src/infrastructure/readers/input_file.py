"""What a reader is given."""

import re
from collections.abc import Callable, Hashable
from functools import cached_property
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import evolve

from ...application.ports.read_options import ReadOptions
from ...domain.base.errors import InputError
from ...domain.model.notice import Notice
from .charsets import declared_encoding
from .decoding import decode
from .refusals import LimitError
from .signatures import kind_of

if TYPE_CHECKING:
    from ...domain.model.document import Document

_T = TypeVar("_T")

_MARKUP_SUFFIXES = (".html", ".htm", ".xhtml", ".xml")
_OPENS_AS_MARKUP = re.compile(rb"\s*+<(?:!doctype|html|head|meta|\?xml|!--)", re.IGNORECASE)
_MOST_ENCLOSURES = 8


class InputFile:
    """An input's bytes and the user's options. Its text is decoded once, if a reader asks."""

    def __init__(self, name: str, data: bytes, options: ReadOptions) -> None:
        self.suffix = PurePath(name).suffix.lower()
        self.data = data
        self.options = options
        self.encoding: str | None = None
        """Set once the text was decoded."""
        self.notices: list[Notice] = []
        """The warnings that decoding gave."""
        self._results: dict[Hashable, Any] = {}
        self._outermost = self
        self._depth = 0
        self._unpacked = 0

    delivered: "Document"
    """The document that the text comes from. Set by `delivering`."""

    @classmethod
    def of_text(cls, text: str, options: ReadOptions, suffix: str = "") -> "InputFile":
        """An input that is text already, and is read exactly as it is given."""
        file = cls(f"text{suffix}", b"", options)
        file.text = text
        return file

    def delivering(self, document: "Document") -> "InputFile":
        """Return a copy of this input whose text is that of `document`, to seek speech in."""
        file = InputFile.of_text(document.text, self.options, self.suffix)
        file.delivered = document
        return file

    @cached_property
    def text(self) -> str:
        """The decoded text, with no BOM and with LF line ends."""
        is_markup = self.suffix in _MARKUP_SUFFIXES or _OPENS_AS_MARKUP.match(self.data)
        encoding = self.options.encoding or (declared_encoding(self.data) if is_markup else None)
        text, self.encoding, self.notices = decode(self.data, encoding)
        return text

    @cached_property
    def kind(self) -> str | None:
        """The file's type, by its first bytes or the names in its container. `None` for text."""
        return kind_of(self.data)

    def once(self, work: Callable[..., _T], *arguments: Hashable) -> _T:
        """Return `work(self, *arguments)`, cached, since a reader and its check both ask."""
        if (key := (work, arguments)) not in self._results:
            self._results[key] = work(self, *arguments)
        result: _T = self._results[key]
        return result

    def inner(self, name: str, data: bytes, encoding: str | None = None) -> "InputFile":
        """A file inside this one. All files of one input share its limits."""
        if self._depth >= _MOST_ENCLOSURES:
            raise InputError(
                f"holds files within files, past the limit of {_MOST_ENCLOSURES} deep.", "too_large"
            )
        file = InputFile(name, data, evolve(self.options, format=None, encoding=encoding))
        file._outermost, file._depth = self._outermost, self._depth + 1
        return file

    def require_room(self, size: int) -> None:
        """Refuse to unpack `size` more bytes, if that would pass the limit."""
        limit = self.options.max_input_bytes
        if self._outermost._unpacked + size > limit:
            raise LimitError(
                f"unpacks to more than the limit of {limit:,} bytes. "
                "Raise it with --max-input-bytes.",
                "too_large",
            )

    def spend(self, size: int) -> None:
        """Count `size` unpacked bytes against the limit."""
        self.require_room(size)
        self._outermost._unpacked += size
