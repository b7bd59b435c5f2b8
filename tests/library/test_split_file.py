import io
import pickle
from pathlib import Path

import pytest

from chunkfit import ArgumentError, InputError, chunk_file, read, split_file
from tests import pdf_files
from tests.folders import read_lines
from tests.meetings import EXAMPLES
from tests.office_files import build_zip

PDF = pdf_files.build_pdf([pdf_files.text("Dogs travel free.", 300)])
TURNS = "".join(
    f"Ana Ruiz: Is pier {n} open today?\nWei Chen: Yes, I think it is.\n" for n in range(30)
)


@pytest.fixture(params=["planning.vtt", "handbook.md", "fares.pdf", "talk.txt"])
def source(request, tmp_path):
    made = {"fares.pdf": PDF, "talk.txt": TURNS.encode()}
    path = tmp_path / request.param
    path.write_bytes(made.get(path.name) or (EXAMPLES / path.name).read_bytes())
    return path


def test_a_path_bytes_and_a_stream_give_the_lines_that_chunk_file_stores(source, tmp_path):
    chunk_file(source, tmp_path / "out", profile="rag", target_tokens=100)
    data = source.read_bytes()
    for given, name in ((source, None), (data, source.name), (io.BytesIO(data), source.name)):
        chunks = split_file(given, name=name, target_tokens=100)
        assert [chunk.to_dict() for chunk in chunks] == read_lines(tmp_path / "out/chunks.jsonl")


def test_read_takes_each_citation(run, source):
    for chunk in split_file(source.name, target_tokens=60):
        last_words = " ".join(chunk.text.split()[-3:])
        for found in (read(chunk.citation), read(source, place=chunk.citation)):
            assert last_words in " ".join(found.text.split())
            assert found.tokens < 6 * chunk.tokens + 30


@pytest.mark.parametrize(
    ("given", "options", "code"),
    [
        (Path("absent.pdf"), {}, "missing"),
        (PDF[:200], {}, "damaged"),
        (PDF, {"max_input_bytes": 9}, "too_large"),
        (build_zip({"a.txt": "Hello"}), {}, "unsupported"),
        (b"\x89PNG\r\n\x1a\n\0", {}, "needs_ocr"),
        ("東京の会議です。".encode() * 9 + b"\x92", {}, "encoding"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("timeout", [None, 30])
def test_a_service_can_tell_why_a_file_failed(given, options, code, timeout):
    with pytest.raises(InputError) as raised:
        split_file(given, timeout=timeout, **options)
    assert pickle.loads(pickle.dumps(raised.value)).code == code


@pytest.mark.new_workers
def test_a_timeout_stops_a_file():
    def stuck(_text):
        while True:
            pass

    with pytest.raises(InputError, match="was stopped") as raised:
        split_file(b"Text.", tokenizer=stuck, timeout=0.2)
    assert raised.value.code == "timeout"


def test_it_stores_nothing_so_it_takes_no_layout():
    with pytest.raises(ArgumentError, match="does not use layout"):
        split_file(b"Text.", layout="json")
