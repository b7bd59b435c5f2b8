"""Bytes to text."""

import codecs
import io
import re
from typing import NamedTuple

from ...domain.base.errors import ArgumentError, InputError
from ...domain.model.notice import Notice

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Left unrestricted, the detector misreads short French and German files.
_LIKELY = (*_UNICODE, "cp1252", "cp1251", "cp932", "gb18030", "cp949")
# A terminal's codes and a printer's page breaks are text, though not to the detector.
_TERMINAL_CODES = bytes.maketrans(b"\x1b\x07\x08\f\v", b"     ")
_DECLARATION = re.compile(
    rb"""<(?:meta\b[^<>]*?\bcharset|\?xml\b[^<>]*?\bencoding)\s*=\s*["']?([\w.:-]+)""", re.I
)
_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)
_HEAD_BYTES = 1 << 14
# Python's codecs of these names lack characters that browsers and mail programs show.
_WIDER = {"gbk": "gb18030", "iso2022_jp": "iso2022_jp_ext"}
_JIS = ("iso2022_jp_ext", "euc_jp")
_AS_ON_WINDOWS = "chunkfit.jis"


class Decoded(NamedTuple):
    """Text with no BOM and with LF line ends, the encoding that was used, and any doubts."""

    text: str
    encoding: str
    notices: list[Notice]


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """`data` in `encoding`, or else in the likeliest one."""
    name = encoding or _detect(data)
    try:
        errors = _AS_ON_WINDOWS if name in _JIS else "replace"
        text = io.TextIOWrapper(io.BytesIO(data), name, errors=errors).read()
    except LookupError:
        raise ArgumentError(f"unknown encoding {name!r}. Try utf-8, utf-16 or cp1252.") from None
    except UnicodeError:
        raise InputError(
            f"is not valid {name}. Name its encoding with --encoding.", "encoding"
        ) from None
    name, notices = codecs.lookup(name).name, []
    if not (encoding or name.startswith("utf")):
        advice = "If letters look wrong, name its encoding with --encoding"
        notices.append(
            Notice(
                f"is not valid UTF-8, and was read as {name}. {advice}", shown_by=r"[^\x00-\x7f]"
            )
        )
    if "\ufffd" in text and (bad := _bad_bytes(data, text, name)):
        message = f"bytes that are not valid {name} became U+FFFD ({bad:,} in all)"
        notices.append(
            Notice(message, text.count("\n", 0, text.index("\ufffd")) + 1, shown_by="\ufffd")
        )
    return Decoded(text.removeprefix("\ufeff"), name, notices)


def declared_encoding(markup: bytes) -> str | None:
    """What an HTML or XML file says that it is in. A BOM overrules that."""
    found = _DECLARATION.search(_COMMENT.sub(b"", markup[:_HEAD_BYTES]))
    name = found and not markup.startswith(codecs.BOM_UTF8) and labelled(found[1].decode())
    # A declaration that can be read as ASCII is not in UTF-16.
    return name if name and not name.startswith(("utf-16", "utf-32")) else None


def labelled(label: str) -> str | None:
    """The codec that a page or a mail means by `label`, if there is one."""
    import webencodings

    try:
        known = webencodings.lookup(label)
        # Mail also has labels that browsers refuse, such as `utf-7`, `cp932` and `iso-2022-kr`.
        is_read = known and known.name not in ("replacement", "x-user-defined")
        name = codecs.lookup(known.codec_info.name if is_read else label).name
        b" ".decode(name, "replace")
    except (LookupError, ValueError):
        return None
    return _WIDER.get(name, name)


def _as_on_windows(error: UnicodeError) -> tuple[str, int]:
    """Read a pair of JIS bytes as code page 932 has it, with its circled digits and signs."""
    assert isinstance(error, UnicodeDecodeError)
    pair = error.object[error.start : error.start + 2]
    places = [(byte & 0x7F) - 0x21 for byte in pair]
    if len(pair) < 2 or pair[0] >> 7 != pair[1] >> 7 or not all(0 <= at < 94 for at in places):
        return "\ufffd", error.end
    lead, trail = divmod(94 * places[0] + places[1], 188)
    shifted = [lead + (0x81 if lead < 0x1F else 0xC1), trail + (0x40 if trail < 0x3F else 0x41)]
    return bytes(shifted).decode("cp932", "replace")[0], error.start + 2


codecs.register_error(_AS_ON_WINDOWS, _as_on_windows)


def _detect(data: bytes) -> str:
    import chardet

    has_codes = any(code in data for code in b"\x1b\f\v")
    sample = data.translate(_TERMINAL_CODES) if has_codes else data
    found = chardet.detect(
        sample, max_bytes=len(data) or 1, include_encodings=_LIKELY, no_match_encoding="utf-8"
    )["encoding"]
    if found is None:
        raise InputError(
            "is binary, not text. If it is text, name its encoding with --encoding.", "unsupported"
        )
    return "utf-8" if found == "ascii" else found


def _bad_bytes(data: bytes, text: str, encoding: str) -> int:
    """How many of the U+FFFD in `text` the file does not hold itself."""
    return text.count("\ufffd") - data.decode(encoding, "ignore").count("\ufffd")
