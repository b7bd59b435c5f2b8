"""An e-mail: who wrote it and when, its body once, and a section for each attachment."""

import mimetypes
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import EmailMessage, Message
from email.utils import parsedate_to_datetime

from attrs import evolve

from ....domain.content.conservation import OwnText
from ....domain.content.inline import MARKUP, paragraph
from ....domain.content.ledger import Ledger
from ....domain.content.parts import Embedded, Part, heading
from ....domain.documents.model import Document
from ....domain.errors import InputError
from ..decoding import labelled
from ..input_file import InputFile
from ..refusals import damaged
from .converted.attachments import attached

_SHOWN_HEADERS = ("From", "To", "Cc", "Bcc", "Date")
_BODIES = {"text/plain": ".txt", "text/html": ".html"}
_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_LONGEST_NAME = 80


def read(file: InputFile) -> Document:
    """The file as a MIME message."""
    try:
        message = file.once(_parsed)
        if not message.keys():
            raise InputError("has no e-mail headers. Name its format with --format.")
        if message.get_content_type() in _ENCRYPTED:
            raise InputError("is encrypted, or signed opaquely. Save the message as it is shown.")
        ledger = Ledger()
        parts = _Mail(file, ledger).message(message, 1)
        document = ledger.close(parts, "eml")
        return evolve(document, title=_header(message, "Subject") or None, date=_date(message))
    except RecursionError:
        raise InputError("nests its parts too deeply to be read. Save it as text.") from None
    except (MessageError, ValueError, LookupError, AttributeError, TypeError):
        raise damaged("e-mail") from None  # The parser raises all of these for bad headers.


class _Mail:
    def __init__(self, file: InputFile, ledger: Ledger) -> None:
        self._file = file
        self._ledger = ledger

    def message(self, message: EmailMessage, level: int) -> list[Part]:
        subject = _header(message, "Subject")
        lines = [f"{name}: {value}" for name in _SHOWN_HEADERS if (value := _header(message, name))]
        attachments: list[Part] = []
        body = self._content(message, level, attachments)
        title = [heading(subject, level)] if subject else []
        return [*title, *paragraph("\n".join(lines), MARKUP), *body, *attachments]

    def _content(self, part: EmailMessage, level: int, attachments: list[Part]) -> list[Part]:
        """The body that `part` holds. What is attached to it goes to `attachments`."""
        kind = part.get_content_type()
        inner: list[EmailMessage] = part.get_payload() if part.is_multipart() else []  # type: ignore[assignment]
        if kind.startswith("message/") and inner:
            attachments += [heading("Attached message", level + 1)]
            attachments += [p for message in inner for p in self.message(message, level + 2)]
            return []
        if inner:
            bodies = [self._content(each, level, attachments) for each in inner]
            if kind == "multipart/alternative":
                return self._one_of(bodies)
            return [p for body in bodies for p in body]
        if _is_body(part):
            return attached(_file_of(part, self._file), "the body", self._ledger, level)
        attachments += self._attachment(part, level + 1)
        return []

    def _one_of(self, bodies: list[list[Part]]) -> list[Part]:
        """The last form, which is the richest, unless it says much less than another."""
        texts = [" ".join(p.document.text for p in b if isinstance(p, Embedded)) for b in bodies]
        sizes = [len(text.split()) for text in texts]
        chosen = max(index for index, size in enumerate(sizes) if 2 * size >= max(sizes))
        self._ledger.drop("other_forms_of_body", " ".join(texts[:chosen] + texts[chosen + 1 :]))
        return bodies[chosen]

    def _attachment(self, part: EmailMessage, level: int) -> list[Part]:
        kind = part.get_content_type()
        is_placed = "Content-ID" in part or "Content-Location" in part
        is_decoration = kind.startswith(("image/", "text/css")) and not part.is_attachment()
        if kind.replace("/x-", "/") in _SIGNATURES or (is_placed and is_decoration):
            self._ledger.count("pictures_and_signatures", str(part.get_payload()))
            return []
        name = _printable(part.get_filename() or kind)[:_LONGEST_NAME]
        file = _file_of(part, self._file)
        parts = attached(file, f'the attachment "{name}"', self._ledger, level)
        return [heading(f"Attachment: {name}", level), *parts] if parts else []


def _is_body(part: Message) -> bool:
    is_attached = part.get_content_disposition() == "attachment" or part.get_filename()
    return part.get_content_type() in _BODIES and not is_attached


def _file_of(part: Message, outer: InputFile) -> InputFile:
    kind, data = part.get_content_type(), part.get_payload(decode=True)
    assert isinstance(data, bytes)
    suffix = _BODIES.get(kind) or mimetypes.MimeTypes().guess_extension(kind) or ""
    charset = part.get_content_charset("us-ascii")
    # Mail programs write this label without looking.
    encoding = None if charset == "us-ascii" else labelled(charset)
    return outer.inner(part.get_filename() or f"part{suffix}", data, encoding)


def _parsed(file: InputFile) -> EmailMessage:
    return message_from_bytes(file.data.removeprefix(b"\xef\xbb\xbf"), policy=policy.default)


def own_text(file: InputFile) -> Iterator[OwnText]:
    """The plain bodies. Every other part is checked by its own reader."""
    for number, part in enumerate(file.once(_parsed).walk(), 1):
        if part.get_content_type() == "text/plain" and _is_body(part):
            try:
                yield OwnText(f"line {{}} of part {number}", _file_of(part, file).text)
            except InputError:
                continue  # The reader has warned of it.


def _header(message: Message, name: str) -> str:
    return _printable(str(message.get(name, "")))


def _printable(text: str) -> str:
    """Raw bytes in a header are UTF-8 today."""
    text = text.encode(errors="surrogateescape").decode(errors="replace")
    return "".join(filter(str.isprintable, " ".join(text.split())))


def _date(message: Message) -> str | None:
    try:
        return parsedate_to_datetime(_header(message, "Date")).date().isoformat()
    except ValueError:
        return None
