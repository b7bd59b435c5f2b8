import json
import logging
from hashlib import sha256
from itertools import pairwise
from pathlib import Path

from pytest_bdd import given, parsers, scenarios, then, when

from chunkfit import DocumentChunker, PDFChunker, PDFProcessorConfig
from tests import pdf_files
from tests.folders import read_lines
from tests.meetings import speech
from tests.promises import assert_sound

scenarios("documents.feature")

HEADER = "| Crossing | Passengers |\n|---|---|\n"
CHAPTERS = ["The ferry", "The footbridge", "The budget"]


def prose(sentences):
    return " ".join(text.capitalize() for _, text in speech(sentences))


@given(parsers.parse("a table of {rows:d} rows"), target_fixture="document")
def table(run, rows):
    text = HEADER + "".join(f"| Crossing number {n} | {n * 7} |\n" for n in range(rows))
    Path("document.md").write_text(text)
    return text


@given(
    parsers.parse('a table of {rows:d} rows under the sentence "{sentence}"'),
    target_fixture="document",
)
def table_with_lead_in(run, rows, sentence):
    return f"{sentence}\n\n{table(run, rows)}"


@then(parsers.parse('every chunk says "{words}"'))
def every_chunk_says(chunks, words):
    assert chunks[1:]
    assert all(words in chunk.context + chunk.text for chunk in chunks)


@given("two long sections", target_fixture="document")
def sections():
    return f"# First\n\n{prose(40)}\n\n# Second\n\n{prose(41)}\n"


@given("a long document", target_fixture="document")
def long_document():
    return "\n\n".join(f"Note {n}. {prose(1 + n * n % 11)}" for n in range(400))


@given("a PDF with a chapter on each of 3 pages")
def pdf(run):
    pages = [
        [
            pdf_files.text(title, 100, size=18, face="bold"),
            pdf_files.lines(
                [f"{title} has line {n} of plain body text, which runs on." for n in "abc"], 130
            ),
        ]
        for title in CHAPTERS
    ]
    Path("document.pdf").write_bytes(pdf_files.build_pdf(*pages))


@when(parsers.parse("I split it into chunks of {budget:d} tokens"), target_fixture="chunks")
def split(document, budget):
    return DocumentChunker(budget).split(document, "markdown")


@when("I insert a sentence and split it again", target_fixture="new_chunks")
def insert(document):
    return split(document.replace("Note 30.", "Note 30. This sentence is new to the text."), 128)


@when("I split it with logging at its most detailed")
def split_logged(document, caplog):
    caplog.set_level(logging.DEBUG)
    DocumentChunker().split(document)
    PDFChunker(PDFProcessorConfig()).chunk(document, [], [])


@then("every chunk fits")
def fits(document, chunks):
    assert_sound(document, chunks, "cl100k_base", 128)


@then("every heading is in the first line of a chunk")
def headings_open(document, chunks):
    first_lines = [chunk.text.partition("\n")[0] for chunk in chunks]
    assert first_lines == [line for line in document.splitlines() if line.startswith("#")]


@then(parsers.parse('the chunk about "{words}" is under "{path}"'))
def under(chunks, words, path):
    assert [" > ".join(chunk.heading_path) for chunk in chunks if words in chunk.text] == [path]


@then(parsers.parse("one table chunk holds all {rows:d} rows"))
def whole_table(chunks, rows):
    assert [c.text.count(" pier |") for c in chunks if c.content_type == "table"] == [rows]


@then("every chunk holds whole rows under the table's header")
def rows_under_header(document, chunks):
    assert len(chunks) > 1
    for chunk in chunks:
        assert (chunk.context + chunk.text).startswith(HEADER)
        assert set(chunk.text.split("\n")) <= set(document.split("\n"))


@then("every cut inside a section overlaps by whole words, and no other does")
def overlaps(document, chunks):
    assert len(chunks) > 4
    for before, after in pairwise(chunks):
        assert (after.start < before.end) == (after.heading_path == before.heading_path)
        assert document[after.start - 1].isspace()


@then("each chapter's chunk cites its page and its heading")
def cites():
    cited = [(c["page_numbers"], c["heading_path"]) for c in read_lines("out/chunks.jsonl")]
    assert cited == [([page], [title]) for page, title in enumerate(CHAPTERS, 1)]


@then("offsets refer to source.md")
def offsets():
    extracted = Path("out/source.md").read_bytes().decode()
    assert all(
        extracted[c["start"] : c["end"]] == c["text"] for c in read_lines("out/chunks.jsonl")
    )


@then("at least 95% of the hashes are unchanged")
def stable(chunks, new_chunks):
    before, after = ({chunk.chunk_hash for chunk in found} for found in (chunks, new_chunks))
    assert 0.95 <= len(before & after) / len(before) < 1


@then("each hash is the SHA-256 of its text")
def hashes(chunks):
    assert all(chunk.chunk_hash == sha256(chunk.text.encode()).hexdigest() for chunk in chunks)


@then("the log names chunks but quotes none")
def private(caplog):
    assert "chunk 0" in caplog.text
    assert "arbour" not in caplog.text


@then("it quotes them with previews on")
def previews(document, caplog):
    DocumentChunker(log_previews=True).split(document)
    PDFChunker(PDFProcessorConfig(log_chunk_previews=True)).chunk(document, [], [])
    assert caplog.text.count("# Harbour handbook") == 2


@then(parsers.parse('each line that starts with "{mark}" opens a chunk'))
def opens_a_chunk(document, result, mark):
    firsts = [json.loads(line)["text"].partition("\n")[0] for line in result.stdout.splitlines()]
    marked = [line for line in document.splitlines() if line.startswith(mark)]
    assert marked
    assert [line for line in firsts if line.startswith(mark)] == marked
