"""The binary files of Office 97 to 2003, and a second reading to check a reader of them against."""

import io
import struct
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from .....domain.content.conservation import OwnText, Unchecked
from ...input_file import InputFile
from ...refusals import damaged
from ...signatures import refusal

if TYPE_CHECKING:
    from anydoc import Block, Format, Inline

_DAMAGE = (OSError, TypeError, ValueError, LookupError, StopIteration, RecursionError, struct.error)


@contextmanager
def open_compound(file: InputFile, kind: str) -> Iterator[Callable[[str], bytes]]:
    """Gives a stream by its name, or nothing. Damage that is met meanwhile becomes one error."""
    import olefile

    if file.kind in ("zip", "ole"):
        raise refusal(file.kind)
    try:
        with olefile.OleFileIO(io.BytesIO(file.data)) as container:

            def stream(name: str) -> bytes:
                if not container.exists(name):
                    return b""
                # No stream is compressed, so one that claims to be larger runs in a circle.
                if container.get_size(name) > len(file.data):
                    raise damaged(kind)
                return container.openstream(name).read()

            yield stream
    except _DAMAGE:
        raise damaged(kind) from None


def second_reading(file: InputFile, format: "Format") -> list[OwnText | Unchecked]:
    """The file's text by another program. These formats have no plain way to it."""
    import anydoc

    try:
        document = anydoc.to_document(file.data, format)
    except anydoc.EncryptedError:
        raise refusal("encrypted") from None
    except anydoc.ConvertError:
        return [Unchecked("text that no second program could read")]
    blocks = [*document.blocks, *(block for note in document.notes for block in note.blocks)]
    return [OwnText("paragraph {}", "\n".join(_lines(blocks)))]


def _lines(blocks: Sequence["Block"]) -> Iterator[str]:
    for block in blocks:
        if content := block.content:
            yield _text(content)
        elif table := block.table:
            cells = (slot.cell for row in table.grid for slot in row)
            yield from (line for cell in cells if cell for line in _lines(cell.blocks))
        elif items := block.list:
            yield from (line for item in items.items for line in _lines(item.blocks))
        elif block.kind == "code_block":
            yield block.text or ""
        else:
            yield from _lines(block.blocks or ())


def _text(content: Sequence["Inline"]) -> str:
    return "".join(
        (run.text or "") if run.kind == "text" else _text(run.content or ()) + " " * _parts(run)
        for run in content
    )


def _parts(run: "Inline") -> bool:
    return run.kind in ("line_break", "math")
