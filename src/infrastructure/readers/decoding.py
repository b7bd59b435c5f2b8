"""Bytes to text."""

import codecs
import io
from typing import NamedTuple

from ...domain.base.errors import ArgumentError, InputError
from ...domain.model.notice import Notice
from .charsets import error_handler

# chardet's confidence was 0.016 or more on sound files, and mostly under 0.01 on damaged ones.
_LEAST_CONFIDENCE = 0.015
_SURE_CONFIDENCE = 0.1
_CERTAIN = 0.9
_NAME_IT = "Name its encoding with --encoding"


class Decoded(NamedTuple):
    """Text with no BOM and with LF line ends, the encoding that was used, and any doubts."""

    text: str
    encoding: str
    notices: list[Notice]


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """Return `data` as text in `encoding`, or else in the one that chardet finds."""
    name, notices = (encoding, []) if encoding else _detect(data)
    try:
        text = io.TextIOWrapper(io.BytesIO(data), name, errors=error_handler(name)).read()
    except LookupError:
        raise ArgumentError(f"unknown encoding {name!r}. Try utf-8, utf-16 or cp1252.") from None
    except UnicodeError:
        raise InputError(f"is not valid {name}. {_NAME_IT}.", "encoding") from None
    name = codecs.lookup(name).name
    if "\ufffd" in text and (bad := _bad_bytes(data, text, name)):
        message = f"bytes that are not valid {name} became U+FFFD ({bad:,} in all)"
        notices.append(
            Notice(message, text.count("\n", 0, text.index("\ufffd")) + 1, shown_by="\ufffd")
        )
    return Decoded(text.removeprefix("\ufeff"), name, notices)


def _detect(data: bytes) -> tuple[str, list[Notice]]:
    import chardet

    found = chardet.detect(data, max_bytes=len(data) or 1)
    name, confidence = found["encoding"], found["confidence"]
    if name == "ascii" or (
        data.isascii() and b"\0" not in data and (name is None or confidence < _CERTAIN)
    ):
        return "utf-8", []  # Colour codes and page breaks look like no text to chardet.
    if name is None:
        raise InputError(
            "is binary, not text. If it is text, name its encoding with --encoding.", "unsupported"
        )
    name = codecs.lookup(name).name
    if confidence < _LEAST_CONFIDENCE or (not name.startswith("utf") and _is_mostly_utf8(data)):
        raise InputError(
            f"is in no encoding that can be told, or has stray bytes. {_NAME_IT}, such as utf-8.",
            "encoding",
        )
    doubt = Notice(
        f"was read as {name}, on little evidence. If letters look wrong, {_NAME_IT.lower()}"
    )
    return name, [doubt] if confidence < _SURE_CONFIDENCE else []


def _is_mostly_utf8(data: bytes) -> bool:
    """Whether `data` has stray bytes, but no more of them than non-ASCII letters in UTF-8.

    Any other codec would garble those letters.
    """
    text = data.decode("utf-8", "replace")
    stray, beyond_ascii = text.count("\ufffd"), len(text) - len(text.encode("ascii", "ignore"))
    return 0 < stray <= beyond_ascii - stray


def _bad_bytes(data: bytes, text: str, encoding: str) -> int:
    """How many of the U+FFFD in `text` the file does not hold itself."""
    return text.count("\ufffd") - data.decode(encoding, "ignore").count("\ufffd")
