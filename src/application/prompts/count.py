"""Use case: count tokens."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, cast

from attrs import frozen

from ...domain.base.errors import errors_about, require_text
from ...domain.model.budget import LINES
from ..inputs.sources import Origin, name_of, plain_text, source_at
from ..ports import Readers, Source, Storage, Tokenizers, TokenizerSpec
from ..ports.read_options import ReadOptions

if TYPE_CHECKING:
    from ...domain.model.document import Document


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
        """The sizes of a text file as it stands, or of the text in a PDF or an office file."""
        with errors_about(name_of(origin)):
            source = source_at(origin, self.storage, max_bytes)
            text = self.text_of(source, ReadOptions(encoding=encoding, max_input_bytes=max_bytes))
        tokens = {name: self(text, name) for name in tokenizers}
        return FileCount(tokens, len(source.data), LINES.count(text))

    def text_of(self, source: Source, options: ReadOptions) -> str:
        """What is counted of a file."""
        named = [row for row in self.readers.formats if row.name == options.format]
        rows = named or self.readers.formats_of(source.name)
        if options.encoding or not any(row.is_binary for row in rows):
            return plain_text(source, self.readers, options.encoding)
        return cast("Document", self.readers.read(source, options, "document").content).text
