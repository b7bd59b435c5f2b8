"""Like passages from different places never share an id."""

from pathlib import Path

import pytest
from langchain_core.documents import Document
from llama_index.core import Document as LlamaDocument

from chunkfit import DocumentChunker
from chunkfit.interfaces.integrations.langchain import ChunkfitLoader, ChunkfitSplitter
from chunkfit.interfaces.integrations.llama_index import ChunkfitNodeParser, ChunkfitReader

TEXT = "Refunds take five days."


def split_by_langchain(own_id=None, **metadata):
    return ChunkfitSplitter().split_documents([Document(TEXT, id=own_id, metadata=metadata)])[0].id


def split_by_llama_index(own_id=None, **metadata):
    document = LlamaDocument(text=TEXT, metadata=metadata, **({"id_": own_id} if own_id else {}))
    return ChunkfitNodeParser().get_nodes_from_documents([document])[0].node_id


@pytest.mark.parametrize(
    "first_id",
    [
        lambda path: ChunkfitLoader(path).load()[0].id,
        lambda path: ChunkfitLoader(Path(path).absolute().parent).load()[0].id,
        lambda path: ChunkfitReader(path).load_data()[0].id_,
        lambda path: DocumentChunker().split_file(path)[0].id,
        lambda path: DocumentChunker().split_file(TEXT.encode(), name=path)[0].id,
    ],
)
def test_files_of_one_name_that_are_loaded_one_at_a_time(run, first_id):
    for folder in ("hr", "it"):
        Path(folder).mkdir()
        Path(folder, "README.md").write_text(TEXT)
    assert first_id("hr/README.md") == first_id("./hr/README.md") != first_id("it/README.md")


@pytest.mark.parametrize("split", [split_by_langchain, split_by_llama_index])
@pytest.mark.parametrize("key", ["own_id", "tenant", "page"])
def test_texts_that_differ_only_in_their_id_or_metadata(split, key):
    one, again, other = (split(source="a.pdf", **{key: value}) for value in "112")
    assert one == again != other


@pytest.mark.parametrize("split", [split_by_langchain, split_by_llama_index])
def test_saving_a_file_again_changes_no_id(split):
    assert split(file_path="a.md", file_size=1) == split(file_path="a.md", file_size=2)
