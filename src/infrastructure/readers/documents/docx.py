"""Word files to Markdown."""

import io
import re
import zipfile
import zlib
from copy import copy

from attrs import evolve

from ....domain.documents.model import Document
from ....domain.errors import InputError
from ..input_file import InputFile
from .markdown import read_markdown

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_ENCRYPTED_FLAG = 0x1
_WORD_COMPRESSIONS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_BLOCK_BYTES = 1 << 20
# Few authors mark a header row in Word. Without the mark, the converter writes an empty one.
_EMPTY_HEADER = re.compile(r"^\|(?:  \|)+\n(?P<delimiter>\|(?: --- \|)+)\n(?P<row>\|.*)", re.M)

_DAMAGED = "is a damaged DOCX file. Open it in Word and save it again, or download it again."
_ENCRYPTED = "is encrypted. Save a copy without the password."
_NOT_WORD = "is a zip archive but not a Word document. Save it from Word as .docx."


def read(file: InputFile) -> Document:
    """The file as a Word document."""
    markdown = docx_to_markdown(file.data, file.options.max_input_bytes)
    return evolve(read_markdown(markdown), format="docx", extracted=True)


def docx_to_markdown(data: bytes, max_unpacked_bytes: int) -> str:
    """The text of a DOCX as Markdown. The conversion never leaves this machine."""
    if data.startswith(_OLE_SIGNATURE):
        raise InputError(
            "is encrypted, or in the old .doc format. Save a copy as .docx without a password."
        )
    _check_archive(data, max_unpacked_bytes)

    import anydoc

    if anydoc.format_from_bytes(data) not in ("docx", None):
        raise InputError(_NOT_WORD)
    try:
        markdown = anydoc.to_markdown_bytes(data, "docx", ocr="reject")
    except anydoc.MissingPartError:
        raise InputError(_NOT_WORD) from None
    except anydoc.ResourceLimitError:
        raise InputError(
            "is too large or too deeply nested to convert. Split it, or save it as text."
        ) from None
    except anydoc.ConvertError:  # Its message may quote the document.
        raise InputError(_DAMAGED) from None
    return _EMPTY_HEADER.sub(r"\g<row>\n\g<delimiter>", markdown)


def _check_archive(data: bytes, limit: int) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if any(member.flag_bits & _ENCRYPTED_FLAG for member in members):
                raise InputError(_ENCRYPTED)
            # Other methods cannot be unpacked a block at a time.
            if any(member.compress_type not in _WORD_COMPRESSIONS for member in members):
                raise InputError(_NOT_WORD)
            declared = sum(member.file_size for member in members)
            if declared > limit or _unpacks_past(archive, limit):
                raise InputError(
                    f"unpacks to more than the limit of {limit:,} bytes. "
                    "Raise it with --max-input-bytes."
                )
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        OverflowError,
        ValueError,
    ):
        raise InputError(_DAMAGED) from None


def _unpacks_past(archive: zipfile.ZipFile, limit: int) -> bool:
    """Count the bytes that really come out, since an archive can understate them."""
    total = 0
    for member in archive.infolist():
        unbounded = copy(member)
        unbounded.file_size = limit + 2 * _BLOCK_BYTES  # zipfile stops at the declared size.
        with archive.open(unbounded) as stream:
            while block := stream.read(_BLOCK_BYTES):
                total += len(block)
                if total > limit:
                    return True
    return False
