"""Bytes to text."""

import codecs
import io
import re
from typing import NamedTuple

from ...domain.errors import ArgumentError, InputError
from ...domain.notice import Notice

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Left unrestricted, the detector misreads short French and German files.
_LIKELY = (*_UNICODE, "cp1252", "cp1251", "cp932", "gb18030", "cp949")
# A terminal's escape, bell and backspace are text in a log, though not to the detector.
_TERMINAL_CODES = bytes.maketrans(b"\x1b\x07\x08", b"   ")
_DECLARATION = re.compile(
    rb"""<(?:meta\b[^<>]*?\bcharset|\?xml\b[^<>]*?\bencoding)\s*=\s*["']?([\w.:-]+)""", re.I
)
_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)
_HEAD_BYTES = 1 << 14
# Browsers and mail programs read these labels as the larger sets that writers really use.
_MEANT = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "tis-620": "cp874",
    "shift_jis": "cp932",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "big5": "cp950",
}


class Decoded(NamedTuple):
    """Text with no BOM and with LF line ends, the encoding that was used, and any doubts."""

    text: str
    encoding: str
    notices: list[Notice]


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """`data` in `encoding`, or else in the likeliest one."""
    name = encoding or _detect(data)
    try:
        text = io.TextIOWrapper(io.BytesIO(data), name, errors="replace").read()
    except LookupError:
        raise ArgumentError(f"unknown encoding {name!r}. Try utf-8, utf-16 or cp1252.") from None
    except UnicodeError:
        raise InputError(f"is not valid {name}. Name its encoding with --encoding.") from None
    name, notices = codecs.lookup(name).name, []
    if not (encoding or name.startswith("utf")):
        advice = "If letters look wrong, name its encoding with --encoding"
        notices.append(Notice(f"is not valid UTF-8, and was read as {name}. {advice}"))
    if "\ufffd" in text and (bad := _bad_bytes(data, text, name)):
        message = f"bytes that are not valid {name} became U+FFFD ({bad:,} in all)"
        notices.append(Notice(message, text.count("\n", 0, text.index("\ufffd")) + 1))
    return Decoded(text.removeprefix("\ufeff"), name, notices)


def declared_encoding(markup: bytes) -> str | None:
    """What an HTML or XML file says that it is in. A BOM overrules that."""
    found = _DECLARATION.search(_COMMENT.sub(b"", markup[:_HEAD_BYTES]))
    name = found and not markup.startswith(codecs.BOM_UTF8) and labelled(found[1].decode())
    # A declaration that can be read as ASCII is not in UTF-16.
    return name if name and not name.startswith(("utf-16", "utf-32")) else None


def labelled(label: str) -> str | None:
    """The encoding that a file means by `label`, if Python has it."""
    try:
        name = codecs.lookup(label.lower().removeprefix("x-").replace("windows-", "cp")).name
        b" ".decode(name, "replace")
    except (LookupError, ValueError):
        return None
    return _MEANT.get(name, name)


def _detect(data: bytes) -> str:
    import chardet

    sample = data.translate(_TERMINAL_CODES) if b"\x1b" in data else data
    found = chardet.detect(
        sample, max_bytes=len(data) or 1, include_encodings=_LIKELY, no_match_encoding="utf-8"
    )["encoding"]
    if found is None:
        raise InputError("is binary, not text. If it is text, name its encoding with --encoding.")
    return "utf-8" if found == "ascii" else found


def _bad_bytes(data: bytes, text: str, encoding: str) -> int:
    """How many of the U+FFFD in `text` the file does not hold itself."""
    return text.count("\ufffd") - data.decode(encoding, "ignore").count("\ufffd")
