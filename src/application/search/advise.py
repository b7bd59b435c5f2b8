"""Use case: tell an agent what is in a file that it should not read whole."""

from attrs import frozen

from ...domain.base.errors import InputError
from ...domain.base.limits import READ_BYTES, READ_PDF_PAGES
from ...domain.model.document import Document
from ..output.names import CHUNK_FILE, CHUNK_LINES, INDEX
from ..output.ownership import is_signed
from ..ports import Adapters
from ..ports.read_options import ReadOptions
from ..prompts.count import count_file
from .outline import outline_source
from .request import Request

_OUTLINE_TOKENS = 700
_HEAD_BYTES = 16_384


@frozen
class Advise:
    """Tells whether Claude Code's Read tool shows a file whole, and outlines it if not."""

    adapters: Adapters
    read_tokens: int

    def __call__(self, location: str, size: int, *, is_known: bool = False) -> str | None:
        """The outline of a file of `size` bytes, if it is too large or `is_known` to be."""
        if is_known or self._is_long_pdf(location, size):
            return outline_source(self.adapters, location, Request(max_tokens=_OUTLINE_TOKENS)).text
        return None

    def is_too_large(self, location: str, size: int) -> bool | None:
        """As far as can be told at once. `None` for a PDF, which must be read first.

        Our own chunks do not count, and nor does a file that Read does not show as text.
        """
        names = {row.name for row in self.adapters.readers.formats_of(location)}
        if "pdf" in names:
            return None
        if self._is_our_chunk(location) or not self._is_text(location):
            return False
        return size > READ_BYTES or self._has_too_many_tokens(location, size)

    def _is_long_pdf(self, location: str, size: int) -> bool:
        source = self.adapters.storage.input(location).read(size)
        pdf = self.adapters.readers.read(source, ReadOptions(), "document").content
        assert isinstance(pdf, Document)
        has_many_pages = len(pdf.page_starts) > READ_PDF_PAGES
        return (
            has_many_pages or self.adapters.tokenizers("claude").count(pdf.text) > self.read_tokens
        )

    def _has_too_many_tokens(self, location: str, size: int) -> bool:
        return (
            count_file(
                self.adapters, location, ["claude"], ReadOptions(max_input_bytes=size)
            ).tokens["claude"]
            > self.read_tokens
        )

    def _is_text(self, location: str) -> bool:
        try:
            self.adapters.readers.decode(
                self.adapters.storage.input(location).head(_HEAD_BYTES) or b"", None
            )
        except InputError:
            return False
        return True

    def _is_our_chunk(self, location: str) -> bool:
        storage = self.adapters.storage
        parts = storage.input(location).address.split("/")
        depth = 2 if CHUNK_FILE.fullmatch("/".join(parts[-2:])) else int(parts[-1] == CHUNK_LINES)
        return depth > 0 and is_signed(storage.reader("/".join(parts[:-depth]) or "/"), INDEX)
