"""Bytes to text."""

import codecs
import io

from ...domain.errors import ArgumentError, InputError

# Left unrestricted, the detector misreads short French and German files.
_LIKELY = ("ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251", "cp932", "gb18030", "cp949")


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text of `data`, with no BOM and with LF line ends, and the encoding that was used."""
    encoding = encoding or _detect(data)
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read()
    except LookupError:
        raise ArgumentError(
            f"unknown encoding {encoding!r}. Try utf-8, utf-16 or cp1252."
        ) from None
    except UnicodeError:
        raise InputError(f"is not valid {encoding}. Name its encoding with --encoding.") from None
    return text.removeprefix("\ufeff"), codecs.lookup(encoding).name


def _detect(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) or 1, include_encodings=_LIKELY, no_match_encoding="utf-8"
    )["encoding"]
    if found is None:
        raise InputError("is binary, not text. If it is text, name its encoding with --encoding.")
    return "utf-8" if found == "ascii" else found
