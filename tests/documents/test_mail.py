"""EML, mbox and MSG."""

import base64
import struct
from email.message import EmailMessage

import pytest

from chunkfit.domain.base.errors import InputError
from chunkfit.infrastructure.readers.documents.mail import message as sections
from tests.compound_files import build_compound, outlook
from tests.docx_files import build_docx
from tests.reading import document_of, outline_of, text_of


def letter(subject="Fähre", body="The ferry leaves at six."):
    message = EmailMessage()
    message["Subject"], message["From"] = subject, "Zoë <zoe@example.com>"
    message["Date"] = "Sat, 31 Jan 2026 09:00:00 +0100"
    message.set_content(body, charset="iso-8859-2", cte="quoted-printable")
    return message


def attach(message, name, data):
    message.add_attachment(data, "application", "octet-stream", filename=name)
    return message


def test_a_message_has_its_headers_and_its_body_once():
    message = letter(body="Łódź at six.")
    message.add_alternative("<p>Łódź at <b>six</b>.</p>", subtype="html")
    message.get_payload(1).add_related(b"\x89PNG\r\n", "image", "png", cid="<logo>")
    document = document_of("unnamed", message.as_bytes())
    assert document.text == (
        "# Fähre\n\nFrom: Zoë <zoe@example.com>\nDate: Sat, 31 Jan 2026 09:00:00 +0100\n\n"
        "Łódź at **six**.\n"
    )
    assert (document.title, document.date, document.notices) == ("Fähre", "2026-01-31", [])
    assert set(document.dropped) == {"other_forms_of_body", "pictures_and_signatures"}


def test_a_form_of_the_body_that_says_little_is_not_chosen():
    message = letter()
    message.add_alternative("<p>Hello</p>", subtype="html")
    assert "leaves at six" in text_of("a.eml", message.as_bytes())


def test_attachments_are_sections_or_are_named():
    message = attach(letter(), "notes.md", b"# Plan\n\nText")
    attach(
        attach(message, "a.docx", build_docx("From Word")), "song\x1b.mp3", b"ID3\4\0" + bytes(9)
    )
    message.add_attachment(letter("Earlier"))
    document = document_of("a.eml", message.as_bytes())
    assert outline_of(document) == [
        *[(1, "Fähre"), (2, "Attachment: notes.md"), (3, "Plan"), (2, "Attachment: a.docx")],
        *[(2, "Attached message"), (3, "Earlier")],
    ]
    assert "From Word" in document.text
    (notice,) = document.notices
    assert notice.message.startswith('the attachment "song.mp3" was not read: it is an MP3')


def test_attachments_share_one_limit():
    message = letter()
    for _ in range(3):
        attach(message, "a.docx", build_docx("word " * 8000))
    with pytest.raises(InputError, match="unpacks to more than"):
        document_of("a.eml", message.as_bytes(), max_input_bytes=100_000)


def test_files_within_files_end_somewhere():
    message = letter()
    for _ in range(10):
        message = attach(letter(), "a.eml", message.as_bytes())
    assert "limit of 8 deep" in document_of("a.eml", message.as_bytes()).notices[0].message


def mixed(*parts, end="--B--\n", kind="multipart/mixed"):
    inner = "".join(f"--B\n{part}\n" for part in parts)
    return f"Subject: S\nContent-Type: {kind}; boundary=B\n\nFor old programs.\n{inner}{end}"


FLOWED = "Content-Type: text/plain; format=flowed{}\n\n{}"
INNER = base64.b64encode(b"Subject: Inner\n\nCrane.").decode()
MAILS = {
    "To: a@x.org; b@x.org\nTo: c@x.org\n\nHi": "To: a@x.org; b@x.org, c@x.org\n\nHi",
    "Subject: =?latin1?Q?=8040?=\n =?windows-874?Q?_=A1?=\n\n": "# €40 ก",
    "Subject: =?utf-8?B?ww==?= =?utf-8?B?qQ==?= é\n\n": "# é é",
    FLOWED.format("; delsp=yes", "dred \nging\n-- \nAna"): "dredging\n-- \nAna",
    FLOWED.format("", "> a \n> b \nc \n From d"): "> a b \nc From d",
    mixed("\nOne", end="--B--\nList footer\n"): "# S\n\nOne\n\nList footer",
    mixed("\nOne", kind="text/html"): "# S\n\nOne",
    "Content-Type: multipart/mixed; boundary=B\n\nNo parts": "No parts",
    mixed(
        "Content-Type: message/delivery-status\n\nA: b\n\nStatus: 5.1"
    ): "# S\n\nA: b\n\nStatus: 5.1",
    mixed(f"Content-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n{INNER}"): (
        "# S\n\n## Attachment: message\n\n# Inner\n\nCrane."
    ),
    mixed("Content-Type: text/html\n\n<p><b>Office</b><p>Rent"): "# S\n\n**Office**\n\nRent",
}


@pytest.mark.parametrize("mail", MAILS, ids=range(len(MAILS)))
def test_a_mail_reads_as_a_mail_program_shows_it(mail):
    assert text_of("a.eml", mail) == MAILS[mail]


def test_headers_that_are_not_shown_are_counted():
    document = document_of("a.eml", "From: Ana <a@x.org>\nX-Mailer: Owl\n\nHi")
    assert (document.dropped, document.author) == ({"mail_headers": 12}, "Ana <a@x.org>")


def test_a_mail_that_is_cut_off_says_so():
    (notice,) = document_of("a.eml", mixed("\nOne", end="")).notices
    assert notice.is_loss
    assert "cut off" in notice.message


@pytest.mark.parametrize(("name", "is_logo"), [("logo", True), ("other", False)])
def test_only_a_picture_that_the_body_draws_is_passed_over(name, is_logo):
    message = letter()
    message.add_alternative('<p>The ferry leaves at six.<img src="cid:logo">', subtype="html")
    message.add_attachment(b"\x89PNG\r\n", "image", "png", cid=f"<{name}>", filename="a.png")
    assert (not document_of("a.eml", message.as_bytes()).notices) == is_logo


@pytest.mark.parametrize("kind", ["text/html", "application/zip", "message/rfc822"])
def test_a_part_that_the_reader_passes_over_is_found_out(monkeypatch, kind):
    mail = mixed("\nOne", f"Content-Type: {kind}\n\nTwo")
    parts_in = sections.mime.parts_in
    monkeypatch.setattr(sections.mime, "parts_in", lambda part: parts_in(part)[:1])
    assert [notice.is_loss for notice in document_of("a.eml", mail).notices] == [True]


def test_a_mailbox_has_a_section_for_each_message():
    line = "From ana@x.org Mon Mar  3 10:00:00 2025\n"
    first = "Subject: One\n\n>From here\nFrom 9:00 on\n\n"
    document = document_of("Inbox", f"{line}{first}{line}To: Bo\n\nHi\n{line}{mixed('', end='')}")
    assert outline_of(document) == [(1, "One"), (1, "Message 2"), (1, "S")]
    assert "\nFrom here\nFrom 9:00 on\n" in document.text
    assert [notice.message[:10] for notice in document.notices] == ["message 3:"]


def test_outlooks_message_has_its_people_its_files_and_its_messages():
    own = {0x37: "Шлюз".encode("cp1251"), 0x3FFD: 1251, 0x0C1A: "Ana", 0x0C1F: "/O=EXCHANGE"}
    own |= {0x39: 134143596000000000, 0x1000: "Gate", 0x1013: b"<b>Gate</b>"}
    rich_text = b"{\\rtf1 Rich}"
    stored = struct.pack("<II4s4x", len(rich_text) + 12, len(rich_text), b"MELA") + rich_text
    inner = {"__substg1.0_3701000D": outlook(24, {0x37: "Earlier", 0x1009: stored})}
    streams = outlook(32, own) | {
        "__recip_version1.0_#00000000": outlook(8, {0x3001: "Bo", 0x39FE: "b@x.org", 0x0C15: 2}),
        "__attach_version1.0_#00000000": outlook(8, {0x3707: "é.txt", 0x3701: b"Note"}),
        "__attach_version1.0_#00000001": outlook(8, {}) | inner,
    }
    assert text_of("unnamed", build_compound(streams)).split("\n\n") == [
        *("# Шлюз", "From: Ana\nCc: Bo <b@x.org>\nDate: Sat, 31 Jan 2026 19:00:00 +0000"),
        *("**Gate**", "## Attachment: é.txt", "Note", "## Attached message", "### Earlier", "Rich"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.eml", "Just words", "no e-mail headers"),
        ("a.mbox", "", "no e-mail headers"),
        ("a.eml", "Content-Type: application/pkcs7-mime\n\nAAAA", "encrypted"),
    ],
)
def test_refusals(name, content, cause):
    with pytest.raises(InputError, match=cause):
        document_of(name, content)


@pytest.mark.parametrize(
    ("rest", "body"),
    [
        (b"Content-Transfer-Encoding: base64\n \nU2l4\n", "Six"),
        (b"Content-Transfer-Encoding: base64 \n\nU2l4\n", "Six"),
        (b" \nContent-Transfer-Encoding: base64\n\nU2l4\n", "Six"),
        (b"\t\nNote: at six\n", "Note: at six"),
    ],
)
def test_stray_spaces_in_the_headers_change_nothing(rest, body):
    document = document_of("a.eml", b"Subject: S\n" + rest)
    assert (document.text, document.notices) == (f"# S\n\n{body}\n", [])


def test_the_footer_of_a_mail_is_content():
    page = b"<p>Sent<div class=footer>Order 55</div><footer>Due in May</footer>"
    document = document_of("a.eml", b"Subject: S\nContent-Type: text/html\n\n" + page)
    assert document.text == "# S\n\nSent\n\nOrder 55\n\nDue in May\n"


@pytest.mark.parametrize(
    ("page", "words"), [(950, "尾牙改到星期五"), (932, "忘年会"), (28592, "Łódź")]
)
def test_outlooks_message_is_read_in_the_code_page_that_it_states(page, words):
    encoded = words.encode("iso-8859-2" if page == 28592 else f"cp{page}")
    streams = outlook(32, {0x37: encoded, 0x3FFD: page}) | {"__substg1.0_1000001E": encoded}
    assert text_of("a.msg", build_compound(streams)) == f"# {words}\n\n{words}"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("coding", ["8bit", "quoted-printable"])
def test_a_message_that_was_saved_in_utf16_is_read(encoding, coding):
    message = letter()
    message.set_content("Łódź at six.", charset="iso-8859-2", cte=coding)
    saved = message.as_bytes().decode("iso-8859-2").encode(encoding)
    assert text_of("a.eml", saved) == text_of("a.eml", message.as_bytes())
