"""Files read as the command reads them."""

from chunkfit.application.ports.read_options import ReadOptions
from chunkfit.infrastructure.readers.documents.docx import read as read_docx
from chunkfit.infrastructure.readers.input_file import InputFile
from chunkfit.infrastructure.readers.reader import read_document


def document_of(name, content, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_document(InputFile(name, data, ReadOptions(**options)))


def read_pdf(data, options=None):
    return read_document(InputFile("a.pdf", data, options or ReadOptions()))


def text_of(name, content):
    """The text of a file that must give no warning."""
    document = document_of(name, content)
    assert [str(notice) for notice in document.notices] == []
    return document.text.removesuffix("\n")


def outline_of(document):
    return [(heading.level, heading.title) for heading in document.headings]


def texts_of(document, blocks=None):
    return [document.text[b.start : b.end] for b in (document.blocks if blocks is None else blocks)]


def docx_to_markdown(data, limit):
    return read_docx(InputFile("", data, ReadOptions(max_input_bytes=limit))).text
