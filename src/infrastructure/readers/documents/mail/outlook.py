"""Outlook's MSG, as [MS-OXMSG] describes it, made into a MIME message."""

import base64
from contextlib import suppress
from email.message import Message
from email.utils import format_datetime
from typing import TYPE_CHECKING

from .....domain.model.notice import Notice
from ...charsets import labelled
from ...decoding import decode
from ...input_file import InputFile
from ...refusals import damaged
from ..converted.compound import open_container
from . import mime

if TYPE_CHECKING:
    from oxmsg.storage import Storage

# The numbers of properties, from [MS-OXPROPS].
_CLASS, _SUBJECT, _HEADERS, _SENT, _DELIVERED = 0x001A, 0x0037, 0x007D, 0x0039, 0x0E06
_PLAIN, _RICH_TEXT, _HTML = 0x1000, 0x1009, 0x1013
_CODE_PAGE, _INTERNET_CODE_PAGE = 0x3FFD, 0x3FDE
_RECIPIENT_KIND, _DATA, _MEDIA_TYPE, _CONTENT_ID = 0x0C15, 0x3701, 0x370E, 0x3712
_NAME, _FILE_NAMES = 0x3001, (0x3707, 0x3704, 0x3001)
_ADDRESSES, _SENDER_NAMES = (0x39FE, 0x3003), (0x0042, 0x0C1A)
_SENDER_ADDRESSES = (0x5D02, 0x0065, 0x5D01, 0x0C1F)
_RECIPIENTS = {2: "Cc", 3: "Bcc"}
_LISTED_RECIPIENTS = {"To": 0x0E04, "Cc": 0x0E03, "Bcc": 0x0E02}
_WIDE, _NARROW, _BINARY, _OBJECT = 0x001F, 0x001E, 0x0102, 0x000D
# How many bytes stand before the properties.
_IN_FILE, _IN_ATTACHED_MESSAGE, _IN_OTHERS = 32, 24, 8
_NO_MAIL = Notice("is an Outlook item other than mail. Only its people, text and files were read")


def from_outlook(file: InputFile) -> Message:
    """The message in `file`."""
    from oxmsg.storage import Storage

    with open_container(file, "MSG") as container:
        root = _Object(Storage.from_ole(container), _IN_FILE, None)
        if not root.text(_CLASS).lower().startswith(("ipm.note", "report.", "ipm.post")):
            file.notices += [_NO_MAIL] if root.text(_CLASS) else []
        return _message(root)


class _Object:
    """A message, a recipient or an attachment. The last two have their message's code page."""

    def __init__(self, storage: "Storage", offset: int, encoding: str | None) -> None:
        from oxmsg.properties import Properties

        self.storage = storage
        self.properties = Properties(storage, offset)
        self.encoding = self.code_page(_CODE_PAGE) or encoding
        if not self.encoding and (of_body := self.code_page(_INTERNET_CODE_PAGE)):
            self.encoding = None if of_body.startswith(("utf", "iso2022")) else of_body

    def code_page(self, number: int) -> str | None:
        """The codec for the code page that the property `number` states, if it is known."""
        from oxmsg.domain.encodings import encoding_from_codepage
        from oxmsg.domain.model import UnrecognizedCodePageError, UnsupportedEncodingError

        if not (page := self.properties.int_prop_value(number)):
            return None
        with suppress(UnrecognizedCodePageError, UnsupportedEncodingError):
            # Python knows Windows' own code pages by number, and the others only by name.
            return labelled(f"cp{page}") or labelled(encoding_from_codepage(page))
        return None

    def stream(self, number: int, kind: int = _BINARY) -> bytes:
        with suppress(KeyError):
            return self.storage.property_stream_bytes(number, kind)
        return b""

    def text(self, *numbers: int) -> str:
        """The first of these properties that is not empty."""
        for number in numbers:
            wide, narrow = self.stream(number, _WIDE), self.stream(number, _NARROW).rstrip(b"\0")
            if wide or narrow:
                found = decode(wide, "utf-16-le") if wide else decode(narrow, self.encoding)
                if text := found.text.rstrip("\0"):
                    return text
        return ""

    def person(self, names: tuple[int, ...], addresses: tuple[int, ...]) -> str:
        """Exchange's own addresses mean nothing to a reader, and are passed over."""
        address = next((text for text in map(self.text, addresses) if "@" in text), "")
        name = self.text(*names).strip("' ")
        return f"{name} <{address}>" if name and address not in name else name or address


def _message(item: _Object) -> Message:
    attachments = [
        _attachment(_Object(storage, _IN_OTHERS, item.encoding))
        for storage in item.storage.iter_attachment_storages()
    ]
    message = _holding("multipart/mixed", [_body(item), *attachments])
    for name, value in _headers(item):
        if value:
            message[name] = value
    return message


def _headers(item: _Object) -> list[tuple[str, str]]:
    """A message's headers: its properties, which a draft has too, then the rest as received."""
    headers = [("Subject", item.text(_SUBJECT))]
    headers += [("From", item.person(_SENDER_NAMES, _SENDER_ADDRESSES))]
    for storage in item.storage.iter_recipient_storages():
        recipient = _Object(storage, _IN_OTHERS, item.encoding)
        kind = (recipient.properties.int_prop_value(_RECIPIENT_KIND) or 0) & 0xF
        headers.append((_RECIPIENTS.get(kind, "To"), recipient.person((_NAME,), _ADDRESSES)))
    known = {name.lower() for name, value in headers if value}
    received = mime.parsed(item.text(_HEADERS).encode()).items()
    headers += [(n, v) for n, v in received if not n.lower().startswith(("content-", *known))]
    sent = next(filter(None, map(item.properties.date_prop_value, (_SENT, _DELIVERED))), None)
    others = {name: item.text(number) for name, number in _LISTED_RECIPIENTS.items()}
    others["Date"] = format_datetime(sent) if sent else ""
    known = {name.lower() for name, value in headers if value}
    return headers + [(name, value) for name, value in others.items() if name.lower() not in known]


def _body(item: _Object) -> Message:
    texts = {"plain": item.text(_PLAIN), "html": item.text(_HTML)}
    forms = [_leaf(f"text/{k}; charset=utf-8", text.encode()) for k, text in texts.items() if text]
    if page := item.stream(_HTML).rstrip(b"\0"):
        charset = item.code_page(_INTERNET_CODE_PAGE) or "us-ascii"
        forms.append(_leaf(f"text/html; charset={charset}", page))
    if not forms and (packed := item.stream(_RICH_TEXT)):
        forms.append(_leaf("text/rtf", _unpacked(packed)))
    return _holding("multipart/alternative", forms)


def _unpacked(rich_text: bytes) -> bytes:
    from compressed_rtf import decompress

    try:
        return bytes(decompress(rich_text))
    except Exception:  # It raises nothing more exact.
        raise damaged("MSG") from None


def _attachment(item: _Object) -> Message:
    for inner in item.storage.storages:
        is_message = any(stream.name == "__properties_version1.0" for stream in inner.streams)
        if is_message and inner.name.upper().endswith(f"{_DATA:04X}{_OBJECT:04X}"):
            message = _message(_Object(inner, _IN_ATTACHED_MESSAGE, item.encoding))
            return _holding("message/rfc822", [message])
    kind, data = item.text(_MEDIA_TYPE).lower(), item.stream(_DATA)
    if kind == "multipart/signed":  # Outlook keeps a signed message as it came.
        return mime.parsed(data)
    is_plain = kind and not kind.startswith("multipart/")
    part = _leaf(kind if is_plain else "application/octet-stream", data)
    part.add_header("Content-Disposition", "attachment", filename=item.text(*_FILE_NAMES))
    if name := item.text(_CONTENT_ID):
        part["Content-ID"] = name
    return part


def _holding(kind: str, parts: list[Message]) -> Message:
    whole = mime.new_part()
    whole["Content-Type"] = kind
    for part in parts:
        whole.attach(part)
    return whole


def _leaf(kind: str, data: bytes) -> Message:
    part = mime.new_part()
    part["Content-Type"], part["Content-Transfer-Encoding"] = kind, "base64"
    part.set_payload(base64.b64encode(data).decode())
    return part
