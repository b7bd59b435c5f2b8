"""E-mail and notebooks, which hold other formats."""

import json
from email.message import EmailMessage

import pytest

from chunkfit.domain.errors import InputError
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


def notebook(*outputs):
    cells = [
        {"cell_type": "markdown", "source": ["# Tides\n", "Text"]},
        {"cell_type": "code", "source": "# no heading\nplot()", "outputs": list(outputs)},
    ]
    return json.dumps({"cells": cells, "metadata": {"language_info": {"name": "python"}}})


@pytest.mark.parametrize(
    ("output", "shown", "dropped"),
    [
        ({"text": ["10%\r", "100%\n"]}, "100%", {"overwritten_output": 3}),
        ({"traceback": ["\x1b[31mKeyError\x1b[0m", "'a'"]}, "KeyError\n'a'", {}),
        ({"data": {"text/plain": "7", "text/html": "<b>7</b>"}}, "7", {"other_forms_of_output": 8}),
        (
            {"data": {"text/plain": "<Figure>", "image/png": "QUJD"}},
            None,
            {"pictures": 4, "other_forms_of_output": 8},
        ),
        (
            {"data": {"text/plain": "Box()", "application/vnd.jupyter.widget-view+json": {}}},
            None,
            {"widget_state": 7},
        ),
    ],
)
def test_a_notebook_has_its_cells_and_text_output(output, shown, dropped):
    document = document_of("a.ipynb", notebook(output))
    printed = f"\n```output\n{shown}\n```\n" if shown else ""
    assert document.text == f"# Tides\nText\n\n```python\n# no heading\nplot()\n```\n{printed}"
    assert (outline_of(document), document.dropped, document.notices) == (
        [(1, "Tides")],
        dropped,
        [],
    )


def test_rich_output_stands_in_for_a_mere_name():
    output = {"data": {"text/plain": "<IPython.HTML object>", "text/html": ["<p>Shown</p>"]}}
    assert text_of("a.ipynb", notebook(output)).endswith("```\n\nShown")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.ipynb", notebook()[:-9], "damaged notebook"),
        ("a.ipynb", '{"cells": [7]}', "damaged notebook"),
        ("a.ipynb", "[" * 100_000, "levels"),
        ("a.eml", "Just words", "no e-mail headers"),
        ("a.eml", "Content-Type: application/pkcs7-mime\n\nAAAA", "encrypted"),
    ],
    ids=range(5),
)
def test_refusals(name, content, cause):
    with pytest.raises(InputError, match=cause):
        document_of(name, content)
