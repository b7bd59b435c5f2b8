"""Whatever a reader returns is held against the file, for every row of the table of formats."""

import pytest
from attrs import evolve

from chunkfit.domain.model.document import Document
from chunkfit.domain.model.transcript import Transcript
from chunkfit.infrastructure.readers import reader, transcripts
from chunkfit.infrastructure.readers.formats import FAMILIES, FORMATS
from chunkfit.infrastructure.readers.input_file import InputFile
from tests.reading import ReadOptions
from tests.samples import SAMPLES


def read(name, **options):
    return reader.read_file(InputFile(name, SAMPLES[name], ReadOptions(**options)), None)


def format_of(content):
    is_speech = isinstance(content, Transcript)
    return ("transcript", FAMILIES[content.dialect]) if is_speech else ("document", content.format)


def without_a_paragraph(content):
    if isinstance(content, Transcript):
        return evolve(content, segments=content.segments[:-1])
    if not isinstance(content, Document):
        return content
    # A cell of words, since the numbers of an XLS file are compared with nothing.
    lost = max(content.text.split("\n"), key=lambda line: sum(map(str.isalpha, line)))
    return evolve(content, text=content.text.replace(lost, " " * len(lost), 1))


def forgetful(read):
    return lambda file: without_a_paragraph(read(file))


def test_every_row_but_that_for_pictures_has_a_sample():
    rows = {(r.kind, FAMILIES[r.name] if r.kind == "transcript" else r.name) for r in FORMATS}
    assert rows - {format_of(read(name)) for name in SAMPLES} == {("document", "image")}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_reader_that_drops_a_paragraph_is_found_out(name, monkeypatch):
    sound = read(name)
    assert [notice for notice in sound.notices if notice.is_loss] == []
    if isinstance(sound, Transcript):
        for function in ("read", "find_transcript"):
            monkeypatch.setattr(transcripts, function, forgetful(getattr(transcripts, function)))
    else:
        check = reader._read_as_document
        monkeypatch.setattr(
            reader,
            "_read_as_document",
            lambda row, file: check(row._replace(read=forgetful(row.read)), file),
        )
    losses = [notice.message for notice in read(name).notices if notice.is_loss]
    assert any("of the file's text could not be read, as in" in loss for loss in losses)
