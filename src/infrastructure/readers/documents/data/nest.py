"""Blocks inside blocks, built while a text is scanned from start to end."""

from collections.abc import Sequence

from .....domain.base.text.boundaries import trim_end
from .....domain.model.document import Block, ContentType, Document
from .....domain.model.notice import Notice
from .....domain.reading.documents.blocks import add_block, grain_of
from ...refusals import AS_TEXT, MOST_LEVELS, too_deep
from ..text import without_payloads

_LONGEST_NAME = 120
_DEEPEST_BLOCK = 32


class Nest:
    """The records of one text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._grain = grain_of(len(text))
        self._open: list[tuple[int, str, list[Block]]] = [(0, "", [])]

    @property
    def depth(self) -> int:
        """How many records are open."""
        return len(self._open) - 1

    def open(self, start: int, name: str = "") -> None:
        """Start a record inside the open one."""
        if len(self._open) > MOST_LEVELS:
            raise too_deep(AS_TEXT)
        self._open.append((start, name[:_LONGEST_NAME], []))

    def close(self, position: int) -> None:
        """End the innermost record, at the last visible character before `position`."""
        start, name, children = self._open.pop()
        end = trim_end(self._text, start, position)
        if end and len(self._open) <= _DEEPEST_BLOCK:
            inner = tuple(children) if end - start > 2 * self._grain else ()
            block = Block(ContentType.CODE, start, end, name=name, children=inner)
            add_block(self._open[-1][2], block, self._grain)

    def close_to(self, depth: int, position: int) -> None:
        """End all records but the outermost `depth`."""
        while len(self._open) > depth + 1:
            self.close(position)

    def document(self, format: str, notices: Sequence[Notice] = ()) -> Document:
        """The text with its records. Any that are still open end with it."""
        self.close_to(0, len(self._text))
        blocks = self._open[0][2]
        document = Document(self._text, format, blocks=blocks, is_code=True, notices=notices)
        return without_payloads(document)


def ill_formed(text: str, position: int, language: str) -> Notice:
    """The warning for a file whose records may not be what they seem, from `position` on."""
    message = f"is cut off or is not valid {language}, so a cut may fall inside a record"
    return Notice(message, text.count("\n", 0, position) + 1)
