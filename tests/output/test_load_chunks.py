import sys
from pathlib import Path
from uuid import UUID, uuid5

import pytest
from attrs import astuple

from chunkfit import DocumentChunker, OutputError, chunk_file, chunk_files, load_chunks
from chunkfit.interfaces.integrations.langchain import ChunkfitSplitter
from chunkfit.interfaces.integrations.llama_index import ChunkfitNodeParser, Document
from tests.folders import read_lines
from tests.meetings import EXAMPLES

MEETING, HANDBOOK = EXAMPLES / "planning.vtt", EXAMPLES / "handbook.md"
each_layout = pytest.mark.parametrize("layout", ["json", "markdown", "jsonl"])


@each_layout
def test_a_documents_chunks_come_back_as_they_were_cut(tmp_path, layout):
    options = {"target_tokens": 150, "contextualize": True, "layout": layout}
    chunk_file(HANDBOOK, tmp_path, **options)
    due = DocumentChunker(**options).split_file(HANDBOOK)
    assert list(map(astuple, load_chunks(tmp_path))) == list(map(astuple, due))


@each_layout
def test_a_transcripts_chunks_are_its_turns(tmp_path, layout):
    chunk_file(MEETING, tmp_path, layout=layout)
    (chunk,) = load_chunks(tmp_path)
    assert chunk.text.startswith("[00:00:02] Ana Ruiz: Good morning")
    assert (chunk.path, chunk.start_ms, len(chunk.speakers)) == ("planning.vtt", 2_000, 4)


@pytest.mark.parametrize("source", [MEETING, HANDBOOK])
def test_stored_ids_are_the_loaded_ones_and_follow_the_context(tmp_path, source):
    ids = []
    for prefix in ("", "passage: "):
        chunk_file(source, tmp_path, profile="rag", prefix=prefix)
        ids.append([chunk.id for chunk in load_chunks(tmp_path)])
        assert ids[-1] == [line["id"] for line in read_lines(tmp_path / "chunks.jsonl")]
    assert set(ids[0]).isdisjoint(ids[1])


def test_an_id_is_a_standard_uuid_that_never_changes():
    (chunk,) = DocumentChunker().split("Dogs are free.")
    namespace = UUID("6c1f0e7a-52b8-4d1c-9a3e-5b7d20c4f981")
    assert chunk.id == str(uuid5(namespace, f"\0{chunk.chunk_hash}\0{0}"))


def test_an_edited_chunk_is_not_loaded(tmp_path):
    chunk_file(HANDBOOK, tmp_path)
    (tmp_path / "chunks.jsonl").write_text("{}\n")
    with pytest.raises(OutputError, match="its hash differs"):
        list(load_chunks(tmp_path))


def test_both_integrations_use_these_ids():
    text, metadata = HANDBOOK.read_text(encoding="utf-8"), {"source": "handbook.md"}
    due = [chunk.id for chunk in DocumentChunker().split_file(HANDBOOK)]
    documents = ChunkfitSplitter(format="markdown").create_documents([text, text], [metadata] * 2)
    assert [document.id for document in documents[: len(due)]] == due
    assert len({document.id for document in documents}) == 2 * len(due)
    parser = ChunkfitNodeParser.from_defaults(format="markdown")
    nodes = parser.get_nodes_from_documents([Document(text=text, metadata=metadata)])
    assert [node.node_id for node in nodes] == due
    assert nodes[0].next_node.node_id == due[1]
    assert parser.split_text(text) == [node.text for node in nodes]


@pytest.mark.parametrize(("first_page", "page"), [(0, 4), (1, 3)])
def test_a_loaders_page_counts_as_the_caller_says(first_page, page):
    (document,) = ChunkfitSplitter(first_page=first_page).create_documents(["Hi."], [{"page": 3}])
    parser = ChunkfitNodeParser(first_page=first_page)
    (node,) = parser.get_nodes_from_documents([Document(text="Hi.", metadata={"page": 3})])
    assert document.metadata["page_numbers"] == node.metadata["page_numbers"] == [page]


def test_installing_an_extra_is_noticed(run, monkeypatch):
    Path("a.py").write_text("def a():\n    pass\n")
    with monkeypatch.context() as without:
        without.setitem(sys.modules, "tree_sitter", None)
        assert chunk_file("a.py", "out").chunks[0].heading_path == []
    assert chunk_file("a.py", "out").chunks[0].heading_path == ["a"]


def test_an_input_that_was_only_left_out_is_not_pruned(run):
    for name in "abc":
        Path(f"{name}.txt").write_text("Text.")
    chunk_files(["a.txt", "b.txt", "c.txt"], "out")
    manifest = chunk_files(["a.txt", "b.txt"], "out", prune=True)
    assert ([entry.output for entry in manifest.skipped], manifest.removed) == (["c.txt"], [])
    assert Path("out/c.txt/index.json").exists()


@pytest.fixture
def two_folders(run):
    for folder in ("in/hr", "in/legal"):
        Path(folder).mkdir(parents=True)
        Path(folder, "a.txt").write_text("Text.")
    chunk_files(["in/hr", "in/legal"], "out")


def test_a_folder_that_was_only_left_out_is_not_pruned(two_folders):
    with pytest.raises(OutputError, match="other paths and ids"):
        chunk_files("in/hr", "out", prune=True)
    assert Path("out/legal/a.txt/index.json").exists()


def test_an_empty_folder_among_others_is_not_pruned(two_folders):
    Path("in/legal/a.txt").unlink()
    manifest = chunk_files(["in/hr", "in/legal"], "out", prune=True)
    assert [entry.status for entry in manifest.files] == ["unchanged", "failed"]
    assert Path("out/legal/a.txt/index.json").exists()


def test_a_file_renamed_only_in_case_leaves_no_output_behind(run):
    Path("in").mkdir()
    Path("in/a.txt").write_text("Text.")
    chunk_files("in", "out")
    Path("in/a.txt").rename("in/A.txt")
    for _ in range(2):
        chunk_files("in", "out", prune=True)
    assert len(list(Path("out").glob("*/index.json"))) == 1
