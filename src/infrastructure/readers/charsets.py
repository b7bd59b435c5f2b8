"""The codec that a page or a mail means by the charset which it declares."""

import codecs
import re

_DECLARATION = re.compile(
    rb"""<(?:meta\b[^<>]*?\bcharset|\?xml\b[^<>]*?\bencoding)\s*=\s*["']?([\w.:-]+)""", re.I
)
_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)
_HEAD_BYTES = 1 << 14
# Python's codecs of these names lack characters that browsers and mail programs show.
_WIDER = {"gbk": "gb18030", "iso2022_jp": "iso2022_jp_ext"}
_JIS_CODECS = ("iso2022_jp_ext", "euc_jp")
_AS_ON_WINDOWS = "chunkfit.jis"


def declared_encoding(markup: bytes) -> str | None:
    """Return the codec that an HTML or XML file declares. `None` if a BOM overrules it."""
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


def error_handler(codec: str) -> str:
    """Return the name of the handler for the bytes that `codec` lacks."""
    return _AS_ON_WINDOWS if codec in _JIS_CODECS else "replace"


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
