"""Use case: count tokens."""

from collections.abc import Iterable
from typing import NamedTuple

from attrs import frozen

from ...domain.budget import LINES
from ...domain.documents.model import Document
from ...domain.errors import InputError, errors_about, require_text
from ..listing import list_inputs
from ..ports import Readers, Storage, Tokenizers, TokenizerSpec
from ..settings.limits import MAX_INPUT_BYTES
from ..settings.read_options import ReadOptions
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
        """The sizes of a text file as it stands, or of the text in a PDF or an office file."""
        with errors_about(name_of(origin)):
            source = source_at(origin, self.storage, max_bytes)
            if encoding or not any(row.is_binary for row in self.readers.formats_of(source.name)):
                text = plain_text(source, self.readers, encoding)
            else:
                content = self.readers.read(
                    source, ReadOptions(max_input_bytes=max_bytes), "document"
                ).content
                assert isinstance(content, Document)
                text = content.text
        tokens = {name: self(text, name) for name in tokenizers}
        return FileCount(tokens, len(source.data), LINES.count(text))

    def under(self, location: str, tokenizer: str) -> dict[str, int | str]:
        """The tokens of a file, or of each file in a folder; or why it has no count."""
        if not self.storage.input(location).is_folder():
            return {
                location: self.file(location, [tokenizer], None, MAX_INPUT_BYTES).tokens[tokenizer]
            }
        counts: dict[str, int | str] = {}
        listing = list_inputs([location], self.storage, self.readers.suffixes_for(ReadOptions()))
        for path, entry in listing.files.items():
            try:
                sizes = self.file(entry.address, [tokenizer], None, MAX_INPUT_BYTES)
                counts[path] = sizes.tokens[tokenizer]
            except InputError as error:
                counts[path] = str(error).removeprefix(f"{entry.address} ")
        return counts
