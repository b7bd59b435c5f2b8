"""MIME as mail programs read it: the parts of a message, and the text of a header or a body."""

import re
from collections.abc import Iterator
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32

from .....domain.base.errors import InputError
from ...charsets import declared_encoding, labelled
from ...decoding import Decoded, decode
from ...signatures import MAILBOX_LINE

ENCODED_MESSAGE = "application/x-encoded-message"
"""The type that is given to an attached message in base64, which the parser cannot open."""

_MESSAGES = ("message/rfc822", "message/global", "message/news")
_ENCODED_WORD = r"=\?[^?\s]+\?[bq]\?[^?]*\?="
# Bounded, since the standard library takes time with the square of their number.
_ENCODED_WORDS = re.compile(rf"{_ENCODED_WORD}(?:\s*{_ENCODED_WORD}){{0,999}}", re.IGNORECASE)
_QUOTED_FROM = re.compile(rb"^>(?=>*From )", re.MULTILINE)
_SIGNATURE_LINE = "-- "
_EMPTY_LINE = re.compile(rb"\n\r?\n")
_LINE_OF_SPACES = re.compile(rb"(?<=\n)[ \t]++(?=\r?\n)")
_USUAL_HEADER = re.compile(
    rb"\r?\n(?:[ \t].*+\n)*+(?:\w++-[\w-]++|from|to|cc|bcc|date|subject|received|references):",
    re.IGNORECASE,
)


class MimePart(Message):
    """A part whose type is what its content needs, where senders label it otherwise."""

    def get_content_type(self) -> str:
        kind = super().get_content_type()
        if kind in _MESSAGES:
            return ENCODED_MESSAGE if _is_coded(self) else kind
        if kind.startswith("message/") or kind == "text/rfc822-headers":
            return "text/plain"  # The fields of a report are its content.
        # No payload yet means that the parser is asking.
        if isinstance(vars(self)["_payload"], str):
            return "text/plain" if kind.startswith("multipart/") else kind
        return "multipart/mixed" if kind.startswith("text/") and self.get_boundary() else kind


class _AsWritten(Compat32):
    """The newer policy parses addresses, and drops those that it finds malformed."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        value = value.rstrip()  # The parser knows no coding that is named with a space after it.
        return value if value.isascii() else _text(value.encode(errors="surrogateescape"), None)


def parsed(data: bytes) -> Message:
    """One message."""
    data = _with_headers_ended(data.removeprefix(b"\xef\xbb\xbf"))
    return message_from_bytes(data, MimePart, policy=_AsWritten())


def _with_headers_ended(data: bytes) -> bytes:
    """A line of spaces ends the headers as an empty one does, unless more of them follow."""
    head = data[: end.start()] if (end := _EMPTY_LINE.search(data)) else data
    spaces = _LINE_OF_SPACES.search(head)
    if not spaces or _USUAL_HEADER.match(head, spaces.end()):
        return data
    return data[: spaces.start()] + data[spaces.end() :]


def messages_in(mailbox: bytes) -> Iterator[Message]:
    """The messages of an mbox. Python's own reader needs a path, and cuts at any `From `."""
    for data in MAILBOX_LINE.split(mailbox.removeprefix(b"\xef\xbb\xbf")):
        if data.strip():
            yield parsed(_QUOTED_FROM.sub(b"", data))


def relabel_as_utf8(message: Message) -> None:
    """Correct the charsets of a message whose file was recoded. Coded parts keep their bytes."""
    for part in message.walk():
        if part.get_content_maintype() == "text" and not _is_coded(part):
            part.set_param("charset", "utf-8")


def _is_coded(part: Message) -> bool:
    coding = part.get("Content-Transfer-Encoding", "").strip().lower()
    return coding in ("base64", "quoted-printable")


def new_part() -> Message:
    """An empty one, to be filled."""
    return MimePart(_AsWritten())


def parts_in(part: Message) -> list[Message]:
    """The parts directly in `part`."""
    inner = part.get_payload() if part.is_multipart() else ()
    return [each for each in inner if isinstance(each, Message)]


def header_text(value: str) -> str:
    """A header's value on one line, with its encoded words decoded."""
    text = _ENCODED_WORDS.sub(_decoded_words, value)
    return "".join(c for c in " ".join(text.split()) if c.isprintable() or c in "\u200c\u200d")


def header(part: Message, name: str) -> str:
    """The text of every header of that `name`."""
    return ", ".join(filter(None, map(header_text, part.get_all(name, []))))


def is_body(part: Message) -> bool:
    """Whether `part` is plain text or HTML that is not attached as a file."""
    is_attached = part.get_content_disposition() == "attachment" or part.get_filename()
    return part.get_content_type() in ("text/plain", "text/html") and not is_attached


def content(part: Message) -> bytes:
    """The bytes of a part that has no parts."""
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def encoding_of(part: Message) -> str | None:
    """What a part says that it is in. Mail programs write `us-ascii` without looking."""
    label = part.get_content_charset("us-ascii")
    return None if label == "us-ascii" else labelled(label)


def body_text(part: Message, otherwise: str | None) -> Decoded:
    """The text of a body. `otherwise` is the encoding of one that names none."""
    data, is_page = content(part), part.get_content_type() == "text/html"
    found = decode(data, encoding_of(part) or (is_page and declared_encoding(data)) or otherwise)
    if is_page or str(part.get_param("format")).lower() != "flowed":
        return found
    joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
    return found._replace(text=_unfolded(found.text, joint))


def around_parts(part: Message) -> tuple[str, str]:
    """The text before the first part in `part`, and after the last."""
    before, after = (
        _text((text or "").encode(errors="surrogateescape"), None)
        for text in (part.preamble, part.epilogue)
    )
    return before, after


def _unfolded(text: str, joint: str) -> str:
    """A line that ends in a space goes on in the next, if that is quoted as deeply (RFC 3676)."""
    pieces: list[str] = []
    open_depth = None
    for line in text.split("\n"):
        own = line.lstrip(">")
        depth, own = len(line) - len(own), own.removeprefix(" ")
        if depth == open_depth and own and own != _SIGNATURE_LINE:
            pieces[-1] = pieces[-1][:-1] + joint
        else:
            pieces.append("\n" + ">" * depth + (" " if depth and own else ""))
        pieces.append(own)
        open_depth = depth if own.endswith(" ") and own != _SIGNATURE_LINE else None
    return "".join(pieces)[1:]


def _decoded_words(words: re.Match[str]) -> str:
    try:
        pieces = decode_header(" ".join(words[0].split()))
    except HeaderParseError:
        return words[0]
    return "".join(
        _text(data, labelled((label or "").partition("*")[0])) if isinstance(data, bytes) else data
        for data, label in pieces
    )


def _text(data: bytes, encoding: str | None) -> str:
    try:
        return decode(data, encoding).text if data else ""
    except InputError:
        return data.decode(errors="replace")
