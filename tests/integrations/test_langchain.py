import pickle
from copy import deepcopy

import pytest
from langchain_core.documents import Document
from langchain_text_splitters import TextSplitter

from chunkfit import ArgumentError, DocumentChunker, count_tokens
from chunkfit.interfaces.integrations.langchain import ChunkfitSplitter
from tests.integrations.samples import HANDBOOK, REPEATED, TABLE_HEADER


@pytest.mark.parametrize(
    "options",
    [{}, {"profile": "claude-code"}, {"target_tokens": 60, "overlap": 12, "contextualize": True}],
)
def test_it_cuts_as_the_document_chunker_does(options):
    splitter = ChunkfitSplitter(format="markdown", **options)
    chunks = DocumentChunker(format="markdown", **options).split(HANDBOOK)
    assert isinstance(splitter, TextSplitter)
    assert splitter.split_text(HANDBOOK) == [chunk.context + chunk.text for chunk in chunks]


def test_offsets_are_true_on_repeated_text():
    documents = ChunkfitSplitter(50, overlap=12).create_documents([REPEATED])
    chunks = DocumentChunker(50, overlap=12).split(REPEATED)
    spans = [(d.metadata["start_index"], d.metadata["end_index"]) for d in documents]
    assert spans == [(chunk.start, chunk.end) for chunk in chunks]
    assert [REPEATED[start:end] for start, end in spans] == [d.page_content for d in documents]


def test_context_is_embedded_and_fits():
    splitter = ChunkfitSplitter(60, format="markdown", contextualize=True)
    documents = splitter.transform_documents([Document(HANDBOOK)])
    last = documents[-1]
    assert all(count_tokens(d.page_content, "cl100k_base") <= 60 for d in documents)
    assert last.metadata["heading_path"] == ["Harbour", "Piers"]
    text = HANDBOOK[last.metadata["start_index"] : last.metadata["end_index"]]
    assert last.page_content == f"Harbour > Piers\n\n{TABLE_HEADER}{text}"


def test_metadata_is_kept_and_neither_changed_nor_shared():
    given = {"source": "tides.txt", "tags": ["sea"], "page": 0}
    source = Document(REPEATED, metadata=deepcopy(given))
    first, second, *_ = ChunkfitSplitter(50).split_documents([source])
    for key in ("tags", "heading_path", "page_numbers"):
        first.metadata[key].append("changed")
    assert source.metadata == given
    assert second.metadata.items() >= given.items()
    assert (second.metadata["heading_path"], second.metadata["page_numbers"]) == ([], [1])


@pytest.mark.parametrize(
    ("given", "pages"),
    [
        ({}, []),
        ({"page": 6, "page_label": "3"}, [7]),
        ({"page_number": 6}, [6]),
        ({"page_label": "6"}, [6]),
        ({"page_label": "iv", "page": None}, []),
        ({"page_numbers": [4, 5]}, [4, 5]),
    ],
)
def test_pages_follow_the_loader(given, pages):
    (document,) = ChunkfitSplitter().create_documents(["One page."], [given])
    assert document.metadata["page_numbers"] == pages


def test_a_chunk_cut_again_keeps_its_headings():
    parent = ChunkfitSplitter(200, format="markdown").create_documents([HANDBOOK])[-1]
    child = ChunkfitSplitter(40, format="markdown").split_documents([parent])[-1]
    assert child.metadata["heading_path"] == ["Harbour", "Piers"]


def test_flat_metadata_holds_no_lists():
    splitter = ChunkfitSplitter(format="markdown", flat_metadata=True)
    metadata = splitter.create_documents([HANDBOOK])[-1].metadata
    assert (metadata["heading_path"], metadata["page_numbers"]) == ("Harbour > Piers", "")


def test_html_has_no_offsets_since_its_text_is_extracted():
    (document,) = ChunkfitSplitter(format="html").create_documents(["<h1>Piers</h1><p>Two.</p>"])
    assert document.metadata == {"heading_path": ["Piers"], "page_numbers": []}


def test_blank_text_gives_no_documents():
    assert ChunkfitSplitter().create_documents(["", " \n"]) == []


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"chunk_size": 1000}, "Set target_tokens"),
        ({"chunk_overlap": 200}, "Set overlap"),
        ({"length_function": len}, "Set tokenizer"),
        ({"tokeniser": "gpt-4o"}, "Did you mean 'tokenizer'"),
        ({"format": "markdwn"}, "Did you mean 'markdown'"),
        ({"target_tokens": 10, "overlap": 10}, "smaller than the target"),
    ],
)
def test_a_wrong_option_is_refused_at_once_with_the_fix(options, advice):
    with pytest.raises(ArgumentError, match=advice):
        ChunkfitSplitter(**options)


def test_the_tiktoken_constructor_points_to_the_offline_way():
    with pytest.raises(ArgumentError, match="tokenizer='cl100k_base'"):
        ChunkfitSplitter.from_tiktoken_encoder("cl100k_base", chunk_size=100)


def test_metadata_must_match_the_texts():
    with pytest.raises(ArgumentError, match="one metadata per text"):
        ChunkfitSplitter().create_documents(["One.", "Two."], [{}])


def test_it_can_be_pickled():
    splitter = ChunkfitSplitter(60, format="markdown")
    assert pickle.loads(pickle.dumps(splitter)).split_text(HANDBOOK) == splitter.split_text(
        HANDBOOK
    )
