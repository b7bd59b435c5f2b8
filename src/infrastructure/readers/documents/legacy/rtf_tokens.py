"""RTF as braces, control words and decoded text."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

_TOKEN = re.compile(
    rb"""\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})?\ ?
    | (?P<text>(?:[^\\{}]++|\\'[0-9a-fA-F]{2}|\\[\\{}])++) | \\(?P<symbol>.) | (?P<brace>[{}])""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(rb"\\'(..)|\\(.)|[\r\n\0]")
_CHARACTERS = {
    "emdash": "—",
    "endash": "–",
    "bullet": "•",
    "emspace": " ",
    "enspace": " ",
    "qmspace": " ",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
    "zwj": "\u200d",
    "zwnj": "\u200c",
    "~": "\xa0",
    "_": "-",
    "tab": "\t",
    "line": "\n",
    "column": "\n",
    "nestcell": " ",
    "nestrow": "\n",
}


class RtfToken(NamedTuple):
    """A brace or a control word with its number or, if `word` is empty, text."""

    word: str
    number: int | None = None
    text: str = ""


def tokens(data: bytes, encoding: Callable[[], str]) -> Iterator[RtfToken]:
    """`encoding` gives that of the font which is in use when it is asked."""
    position, skipped, high = 0, 0, 0
    # How many bytes follow each Unicode character for older readers, in each open group.
    fallbacks = [1]
    while fallbacks and (found := _TOKEN.search(data, position)):
        position = found.end()
        if found["text"]:
            raw = _ESCAPE.sub(_unescaped, found["text"])
            yield RtfToken("", None, raw[skipped:].decode(encoding(), "replace"))
            skipped = max(skipped - len(raw), 0)
            continue
        word = (found["word"] or found["symbol"] or found["brace"]).decode("latin-1")
        number, skipped = int(found["number"]) if found["number"] else None, 0
        if word == "u":
            code, skipped = (number or 0) % 0x10000, fallbacks[-1]
            pair = chr(high) + chr(code) if high else chr(code)
            high = code if 0xD800 <= code < 0xDC00 else 0
            text = pair.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            yield RtfToken("", None, "" if high else text)
        elif word == "uc":
            fallbacks[-1] = max(number or 0, 0)
        elif word == "bin":
            position += max(number or 0, 0)
        else:
            if word == "{":
                fallbacks.append(fallbacks[-1])
            elif word == "}":
                fallbacks.pop()
            yield (
                RtfToken("", None, _CHARACTERS[word])
                if word in _CHARACTERS
                else RtfToken(word, number)
            )


def _unescaped(escape: re.Match[bytes]) -> bytes:
    return bytes([int(escape[1], 16)]) if escape[1] else escape[2] or b""
