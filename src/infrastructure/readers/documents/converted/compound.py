"""The binary files of Office 97 to 2003, and a second reading to check a reader of them against."""

import io
import struct
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from .....domain.base.errors import InputError
from .....domain.model.document import Document
from .....domain.reading.content.conservation import OwnText, Unchecked
from ...charsets import labelled
from ...input_file import InputFile
from ...refusals import EMPTY, damaged
from ...signatures import refusal
from .metadata import described

if TYPE_CHECKING:
    from anydoc import Block, Format, Inline
    from olefile import OleFileIO

_SUMMARY = "\x05SummaryInformation"
_CODE_PAGE, _PROPERTIES = 1, {2: "title", 4: "author", 12: "created"}
_DAMAGE = (OSError, TypeError, ValueError, LookupError, StopIteration, RecursionError, struct.error)


@contextmanager
def open_container(file: InputFile, kind: str) -> Iterator["OleFileIO[str]"]:
    """The streams of `file`. Damage that is met meanwhile becomes one error."""
    import olefile

    if not file.data:
        raise InputError(EMPTY)
    if file.kind in ("zip", "ole"):
        raise refusal(file.kind)
    try:
        with olefile.OleFileIO(io.BytesIO(file.data)) as container:
            # No stream is compressed, so one that claims to be larger runs in a circle.
            if any(container.get_size(name) > len(file.data) for name in container.listdir()):
                raise damaged(kind)
            yield container
    except _DAMAGE:
        raise damaged(kind) from None


@contextmanager
def open_compound(file: InputFile, kind: str) -> Iterator[Callable[[str], bytes]]:
    """Gives a stream by its name, or nothing."""
    with open_container(file, kind) as container:
        yield lambda name: container.openstream(name).read() if container.exists(name) else b""


def summarised(document: Document, file: InputFile) -> Document:
    """`document` with the title, author and date in the summary of `file`, if it has one."""
    try:
        with open_container(file, document.format) as container:
            summary = container.getproperties(_SUMMARY, convert_time=True)
    except (InputError, OverflowError):
        return document
    page = summary.get(_CODE_PAGE)
    encoding = labelled(f"cp{page & 0xFFFF}") if isinstance(page, int) else None
    stated = {
        name: value.decode(encoding or "cp1252", "replace") if type(value) is bytes else str(value)
        for number, name in _PROPERTIES.items()
        if (value := summary.get(number))
    }
    return described(document, {name: text.rstrip("\0") for name, text in stated.items()})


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
