"""A message as a section: who wrote it and when, its body once, and then its attachments."""

import mimetypes
import re
from collections.abc import Iterator
from email import errors
from email.message import Message
from functools import cache

from .....domain.base.errors import InputError
from .....domain.reading.content.inline import MARKUP, paragraph
from .....domain.reading.content.ledger import Ledger
from .....domain.reading.content.parts import Part, heading
from ...input_file import InputFile
from ..converted.attachments import attached
from ..html import parse, read_mail_body, without_tags
from . import mime

_SHOWN_HEADERS = (
    *("From", "Reply-To", "To", "Cc", "Bcc", "Newsgroups", "Date"),
    *("Resent-From", "Resent-To", "Resent-Cc", "Resent-Bcc"),
)
_SHOWN = frozenset(name.lower() for name in ("Subject", *_SHOWN_HEADERS))
_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature")
_RESOURCES = ("image/", "font/", "text/css", "text/javascript", "application/javascript")
_CUT_OFF = (errors.CloseBoundaryNotFoundDefect, errors.InvalidBase64LengthDefect)
_SUFFIXES = {mime.ENCODED_MESSAGE: ".eml", "text/plain": ".txt"}
_REFERENCE = re.compile(r"""cid:([^\s"'<>()\]]+)""", re.IGNORECASE)
_LARGEST_LOGO = 1 << 15
_LONGEST_NAME = 80


def section_of(
    message: Message, file: InputFile, ledger: Ledger, level: int = 1, untitled: str = ""
) -> list[Part]:
    """The parts of `message`, under its subject or else under `untitled`."""
    subject = mime.header(message, "Subject") or untitled
    lines = [f"{name}: {text}" for name in _SHOWN_HEADERS if (text := mime.header(message, name))]
    content = _MessageContent(message, file, ledger, level)
    body = content.body(message, is_shown=True)
    title = [heading(subject, level)] if subject else []
    return [*title, *paragraph("\n".join(lines), MARKUP), *body, *content.attachments()]


class _MessageContent:
    def __init__(self, message: Message, file: InputFile, ledger: Ledger, level: int) -> None:
        self._message = message
        self._file = file
        self._ledger = ledger
        self._level = level
        self._attached: list[Message] = []
        self._referred_to: set[str] = set()

    def body(self, part: Message, *, is_shown: bool) -> list[Part]:
        """The text that `part` shows. What is attached to it waits for `attachments`."""
        self._enter_headers(part)
        if mime.is_body(part):
            return self._text(part, is_shown=is_shown)
        if part.get_content_maintype() != "multipart":
            self._attached.append(part)
            return []
        self._warn_if_cut_off(part)
        inner, (before, after) = mime.parts_in(part), mime.around_parts(part)
        self._ledger.drop("notes_for_old_programs", before)
        chosen = self._richest(inner) if part.get_content_subtype() == "alternative" else None
        bodies = [self.body(each, is_shown=is_shown and chosen in (None, each)) for each in inner]
        return [*(each for body in bodies for each in body), *paragraph(after)]

    def attachments(self) -> Iterator[Part]:
        level = self._level + 1
        for part in self._attached:
            for message in mime.parts_in(part):
                yield heading("Attached message", level)
                yield from section_of(message, self._file, self._ledger, level + 1)
            if not part.is_multipart():
                yield from self._attachment(part, level)

    def _enter_headers(self, part: Message) -> None:
        for name, value in part.items():
            if part is self._message and name.lower() in _SHOWN:
                continue
            self._ledger.account_for(text := mime.header_text(value))
            if not name.lower().startswith(("content-", "mime-")):
                self._ledger.count("mail_headers", f"{name}: {text}")

    def _warn_if_cut_off(self, part: Message) -> None:
        if any(isinstance(defect, _CUT_OFF) for defect in part.defects):
            self._ledger.warn("a message is cut off. The text so far was read", is_loss=True)

    def _richest(self, forms: list[Message]) -> Message | None:
        """The last form of a body, unless it says much less than another."""
        sizes = [sum(map(self._word_count, filter(mime.is_body, form.walk()))) for form in forms]
        full = [form for form, size in zip(forms, sizes, strict=True) if 2 * size >= max(sizes)]
        return full[-1] if full else None

    def _word_count(self, part: Message) -> int:
        return len(words_of_body(part, self._file).split())

    def _text(self, part: Message, *, is_shown: bool) -> list[Part]:
        ledger = self._ledger
        try:
            text, _, notices = mime.body_text(part, self._file.options.encoding)
            self._warn_if_cut_off(part)
            self._referred_to.update(_REFERENCE.findall(text))
            if not is_shown:
                ledger.count("other_forms_of_body", words := words_of_body(part, self._file))
                ledger.account_for(words)
                return []
            for notice in notices:
                ledger.warn(f"the body: {notice}")
            if part.get_content_subtype() == "plain":
                body = self._file.inner("body.txt", b"")
                body.text = text
                return attached(body, "the body", ledger, self._level)
            page = read_mail_body(text)
        except InputError as error:
            ledger.warn(f"the body was not read: it {str(error).rstrip('.')}", is_loss=True)
            return []
        ledger.account_for(" ".join([*page.report.left_out, *page.report.reworded]))
        return [ledger.embed(page, "the body", self._level)]

    def _attachment(self, part: Message, level: int) -> list[Part]:
        kind, data = part.get_content_type(), mime.content(part)
        self._warn_if_cut_off(part)
        if kind.replace("/x-", "/") in _SIGNATURES or self._is_decoration(part, len(data)):
            self._ledger.count("pictures_and_signatures", kind, len(data))
            return []
        own_name = mime.header_text(part.get_filename() or "")
        suffix = _SUFFIXES.get(kind) or _known_types().guess_extension(kind) or ""
        file_name = own_name if "." in own_name else f"part{suffix}"
        file = self._file.inner(file_name, data, mime.encoding_of(part))
        if kind == "text/rtf" and not own_name:
            return attached(file, "the body", self._ledger, self._level)
        name = (own_name or ("message" if suffix == ".eml" else kind))[:_LONGEST_NAME]
        parts = attached(file, f'the attachment "{name}"', self._ledger, level)
        return [heading(f"Attachment: {name}", level), *parts] if parts else []

    def _is_decoration(self, part: Message, size: int) -> bool:
        """Whether `part` is a logo, or something else that the body is drawn with."""
        name = mime.header(part, "Content-ID").strip("<>")
        is_picture = self._file.inner("", mime.content(part)[:64]).kind in ("png", "jpeg", "gif")
        if not (is_picture or part.get_content_type().startswith(_RESOURCES)):
            return False
        if part.get_content_disposition() == "attachment":
            return name in self._referred_to
        return bool(name) or "Content-Location" in part or (is_picture and size <= _LARGEST_LOGO)


def words_of_body(part: Message, file: InputFile) -> str:
    """The text of a body without any tags. Nothing, if it is no text."""
    try:
        text = mime.body_text(part, file.options.encoding).text
        return without_tags(parse(text)) if part.get_content_subtype() == "html" else text
    except InputError:
        return ""


@cache
def _known_types() -> mimetypes.MimeTypes:
    """Python's own table, which is the same on every machine."""
    return mimetypes.MimeTypes()
