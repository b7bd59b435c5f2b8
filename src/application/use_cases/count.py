"""Use case: count tokens."""

from collections.abc import Iterable
from typing import NamedTuple

from attrs import frozen

from ...domain.budget import LINES
from ...domain.errors import errors_about, require_text
from ..ports import Readers, Storage, Tokenizers, TokenizerSpec
from ..sources import Origin, name_of, plain_text, source_at


class FileCount(NamedTuple):
    """The sizes of one file."""

    tokens: dict[str, int]
    bytes: int
    lines: int


@frozen
class Count:
    """Counts a text as a model receives it: as one message, with any special tokens."""

    tokenizers: Tokenizers
    readers: Readers
    storage: Storage

    def __call__(self, text: str, tokenizer: TokenizerSpec) -> int:
        """Tokens in `text`."""
        return self.tokenizers(tokenizer).count(require_text(text))

    def check(self, tokenizer: TokenizerSpec) -> None:
        """Raise the error that counting with `tokenizer` would."""
        self.tokenizers(tokenizer)

    def file(
        self, origin: Origin, tokenizers: Iterable[str], encoding: str | None, max_bytes: int
    ) -> FileCount:
        """The sizes of a file's text, with no format read into it."""
        with errors_about(name_of(origin)):
            source = source_at(origin, self.storage, max_bytes)
            text = plain_text(source, self.readers, encoding)
        return FileCount(
            {name: self(text, name) for name in tokenizers}, len(source.data), LINES.count(text)
        )
