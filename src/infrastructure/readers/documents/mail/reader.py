"""A file of mail as a document, and its own text."""

from collections.abc import Iterator
from contextlib import contextmanager
from email.errors import MessageError
from email.message import Message
from email.utils import parsedate_to_datetime

from attrs import evolve

from .....domain.base.errors import InputError
from .....domain.model.document import Document
from .....domain.reading.content.conservation import OwnText
from .....domain.reading.content.ledger import Ledger
from .....domain.reading.content.parts import Part
from ...input_file import InputFile
from ...refusals import damaged
from ...signatures import from_utf16
from . import mime
from .message import section_of, words_of_body
from .outlook import from_outlook

_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_SEALED = "is encrypted, or signed opaquely. Save the message as it is shown"


def read(file: InputFile, format: str) -> Document:
    """The file as `eml`, `mbox` or `msg`."""
    ledger = Ledger()
    with _refusing_damage():
        messages = file.once(_messages)
        if not messages or not messages[0].keys():
            raise InputError("has no e-mail headers. Name its format with --format.")
        if len(messages) > 1:
            return ledger.close(list(_mailbox(messages, file, ledger)), format)
        (message,) = messages
        if message.get_content_type() in _ENCRYPTED:
            raise InputError(f"{_SEALED}.", "encrypted")
        document = ledger.close(section_of(message, file, ledger), format)
    title, author = (mime.header(message, name) or None for name in ("Subject", "From"))
    return evolve(document, title=title, author=author, date=_date(message))


def own_text(file: InputFile, _format: str) -> Iterator[OwnText]:
    """Every header and body of every part. An attached file is checked as what it is."""
    messages = file.once(_messages)
    for count, message in enumerate(messages, 1):
        within = f" of message {count}" if messages[1:] else ""
        for number, part in enumerate(message.walk(), 1):
            place = f"part {number}{within}"
            yield OwnText(
                f"header {{}} of {place}", "\n".join(map(mime.header_text, part.values()))
            )
            yield OwnText(f"the text around {place}", "\n".join(mime.around_parts(part)))
            if mime.is_body(part):
                unit = "paragraph" if part.get_content_subtype() == "html" else "line"
                yield OwnText(f"{unit} {{}} of {place}", words_of_body(part, file))


def _messages(file: InputFile) -> list[Message]:
    if file.kind in ("msg", "ole"):
        return [from_outlook(file)]
    data = from_utf16(file.data)
    is_mailbox = file.kind == "mbox" or data.startswith(b"From ")
    messages = list(mime.messages_in(data)) if is_mailbox else [mime.parsed(data)]
    for message in messages if data is not file.data else ():
        mime.relabel_as_utf8(message)
    return messages


def _mailbox(messages: list[Message], file: InputFile, ledger: Ledger) -> Iterator[Part]:
    for count, message in enumerate(messages, 1):
        earlier = len(ledger.notices)
        if message.get_content_type() in _ENCRYPTED:
            ledger.warn(f"it {_SEALED}")
        yield from section_of(message, file, ledger, untitled=f"Message {count}")
        ledger.notices[earlier:] = [
            evolve(notice, message=f"message {count}: {notice.message}")
            for notice in ledger.notices[earlier:]
        ]


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise InputError(
            "nests its parts too deeply to be read. Save it as text.", "too_large"
        ) from None
    except (MessageError, ValueError, LookupError, TypeError):
        raise damaged("e-mail") from None  # The parser raises all of these for bad headers.


def _date(message: Message) -> str | None:
    try:
        return parsedate_to_datetime(mime.header(message, "Date")).date().isoformat()
    except (ValueError, OverflowError):
        return None
