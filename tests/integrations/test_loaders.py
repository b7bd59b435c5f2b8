"""Both loaders give the chunks of a batch, with what a store would filter by."""

import shutil
from pathlib import Path

import pytest
from llama_index.core.schema import MetadataMode

from chunkfit import InputError, chunk_files, count_tokens, load_chunks
from chunkfit.interfaces.integrations.langchain import ChunkfitLoader
from chunkfit.interfaces.integrations.llama_index import ChunkfitReader
from tests.meetings import EXAMPLES
from tests.pdf_files import build_pdf, lines, text
from tests.pdf_pages import MORE_PROSE, PROSE


def from_langchain(*given, **options):
    for each in ChunkfitLoader(*given, **options).lazy_load():
        yield each.id, each.page_content, each.metadata


def from_llama_index(*given, **options):
    for each in ChunkfitReader(*given, **options).lazy_load_data():
        yield each.id_, each.get_content(MetadataMode.EMBED), each.metadata


@pytest.fixture(params=[from_langchain, from_llama_index])
def load(request, run):
    Path("in").mkdir()
    for name in ("handbook.md", "planning.vtt"):
        shutil.copy(EXAMPLES / name, "in")
    second = [text("Tides", 100, size=18, face="bold"), lines(MORE_PROSE, 200)]
    Path("in/tides.pdf").write_bytes(build_pdf([lines(PROSE, 200)], second))
    return request.param


def test_texts_are_those_of_a_batch_and_fit(load):
    chunk_files("in", "out", profile="rag", target_tokens=100, jobs=1)
    found = [content for _, content, _ in load("in", 100)]
    assert found == [chunk.context + chunk.text for chunk in load_chunks("out")]
    assert max(count_tokens(content, "cl100k_base") for content in found) <= 100


def test_metadata_has_pages_headings_and_times(load):
    last = {metadata["source"]: metadata for _, _, metadata in load("in")}
    assert last["in/handbook.md"]["title"] == "Harbour handbook"
    assert (last["in/tides.pdf"]["page_numbers"], last["in/tides.pdf"]["heading_path"]) == (
        [2],
        ["Tides"],
    )
    assert 0 < last["in/planning.vtt"]["start_ms"] < last["in/planning.vtt"]["end_ms"]
    assert "Ana Ruiz" in last["in/planning.vtt"]["speakers"]


def test_flat_metadata_holds_only_strings_and_numbers(load):
    values = [v for _, _, metadata in load("in", flat_metadata=True) for v in metadata.values()]
    assert set(map(type, values)) == {str, int}


def test_a_file_is_read_only_when_its_turn_comes(load):
    chunks = load("in", exclude="*.pdf")
    next(chunks)
    Path("in/planning.vtt").write_text("WEBVTT\n\n00:01.000 --> 00:02.000\nChanged since.\n")
    assert "Changed since." in list(chunks)[-1][1]


def test_a_bad_file_is_logged_in_a_folder_and_raised_when_named(load, caplog):
    Path("in/cut.pdf").write_bytes(b"%PDF-1.7 and no more")
    assert len({metadata["source"] for _, _, metadata in load("in")}) == 3
    assert "in/cut.pdf" in caplog.text
    with pytest.raises(InputError, match=r"cut\.pdf"):
        list(load("in/cut.pdf"))


def test_the_reader_finds_files_in_a_callers_file_system(tmp_path):
    import fsspec
    from llama_index.core import SimpleDirectoryReader

    fs, top = fsspec.filesystem("memory"), f"/{tmp_path.name}"
    fs.pipe({f"{top}/a.md": b"The ferry leaves at six.", f"{top}/prod.env": b"PASSWORD=swordfish"})
    by_suffix = SimpleDirectoryReader(
        top, fs=fs, required_exts=[".md"], file_extractor={".md": ChunkfitReader()}
    )
    for reader in (by_suffix, ChunkfitReader(top, fs=fs)):
        assert [each.text for each in reader.load_data()] == ["The ferry leaves at six."]
