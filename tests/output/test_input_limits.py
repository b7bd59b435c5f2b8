"""Each refusal runs under a cap on memory and on processor time."""

import resource
import subprocess
import zipfile
from pathlib import Path

import pypdfium2
import pytest

from tests.processes import CHUNKFIT


def sparse_file(path):
    with path.open("wb") as file:
        file.truncate(513_000_000)


def docx_of_600_megabytes(path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("word/document.xml", "w") as member,
    ):
        for _ in range(600):
            member.write(bytes(1_000_000))


def pdf_of_too_many_pages(path):
    with pypdfium2.PdfDocument.new() as document:
        for _ in range(20_001):
            document.new_page(9, 9).close()
        document.save(path)


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (400_000_000, 400_000_000))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


@pytest.mark.parametrize(
    ("name", "write", "limit"),
    [
        ("a.txt", sparse_file, "--max-input-bytes"),
        ("a.docx", docx_of_600_megabytes, "--max-input-bytes"),
        ("a.pdf", pdf_of_too_many_pages, "20,000"),
        ("a.json", lambda path: path.write_text("[" * 100_000), "limit of 1,024 levels"),
        ("a.html", lambda path: path.write_text("<div>" * 100_000 + "text"), "1,024 levels"),
    ],
)
def test_input_past_a_limit_is_refused(run, name, write, limit):
    write(Path(name))
    done = subprocess.run(
        [*CHUNKFIT, "chunk", name], capture_output=True, text=True, preexec_fn=capped
    )
    assert done.returncode == 1
    assert done.stderr.startswith(f"error: {name} ")
    assert limit in done.stderr


def test_a_stream_is_refused_once_it_passes_the_limit(run):
    assert (
        "--max-input-bytes" in run("chunk - -o out --max-input-bytes 9", 1, input="a" * 10).stderr
    )
    run("chunk - -o out --max-input-bytes 10", input="a" * 10)
