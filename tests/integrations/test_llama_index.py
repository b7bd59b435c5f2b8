import asyncio
import pickle
from copy import deepcopy
from itertools import pairwise

import pytest
from llama_index.core import Document, MockEmbedding, StorageContext, VectorStoreIndex
from llama_index.core.ingestion import IngestionPipeline
from llama_index.core.node_parser import HierarchicalNodeParser, get_leaf_nodes, get_root_nodes
from llama_index.core.retrievers import AutoMergingRetriever
from llama_index.core.schema import MetadataMode

from chunkfit import ArgumentError, DocumentChunker, count_tokens
from chunkfit.interfaces.integrations.llama_index import ChunkfitNodeParser
from tests.integrations.samples import HANDBOOK, REPEATED

METADATA = {"title": "The harbour handbook, second edition", "tags": ["sea"], "page_label": "7"}


def texts(nodes):
    return [node.text for node in nodes]


def test_offsets_are_true_on_repeated_text():
    nodes = ChunkfitNodeParser(50, overlap=12)([Document(text=REPEATED)])
    spans = [(chunk.start, chunk.end) for chunk in DocumentChunker(50, overlap=12).split(REPEATED)]
    assert [(n.start_char_idx, n.end_char_idx) for n in nodes] == spans
    assert [(n.metadata["start_index"], n.metadata["end_index"]) for n in nodes] == spans


@pytest.mark.parametrize("template", ["{metadata_str}\n\n{content}", "{content}({metadata_str})"])
@pytest.mark.parametrize("target", [48, 61, 100])
def test_what_gets_embedded_fits_every_limit(target, template):
    parser = ChunkfitNodeParser(target, format="markdown", contextualize=True, max_bytes=300)
    nodes = parser([Document(text=HANDBOOK, metadata=METADATA, text_template=template)])
    taken = 0
    for node in nodes:
        embedded = node.get_content(MetadataMode.EMBED)
        assert METADATA["title"] in embedded
        assert count_tokens(embedded, "cl100k_base") <= target
        assert len(embedded.encode()) <= 300
        assert node.text.endswith(HANDBOOK[node.start_char_idx : node.end_char_idx])
        assert not HANDBOOK[taken : node.start_char_idx].strip()
        taken = node.end_char_idx
    assert taken == len(HANDBOOK.rstrip())


def test_metadata_that_is_not_embedded_costs_nothing():
    parser = ChunkfitNodeParser(50)
    hidden = Document(text=REPEATED, metadata=METADATA, excluded_embed_metadata_keys=[*METADATA])
    assert texts(parser([hidden])) == texts(parser([Document(text=REPEATED)]))


def test_metadata_that_leaves_no_room_is_refused_with_the_fix():
    document = Document(text=REPEATED, metadata={"summary": "tide " * 45})
    with pytest.raises(ArgumentError, match="excluded_embed_metadata_keys"):
        ChunkfitNodeParser(50)([document])


def test_metadata_is_kept_and_neither_changed_nor_shared():
    document = Document(text=HANDBOOK, metadata=deepcopy(METADATA))
    first, *_, last = ChunkfitNodeParser(80, format="markdown")([document])
    first.metadata["tags"].append("changed")
    first.source_node.metadata["tags"].append("changed")
    assert document.metadata == last.source_node.metadata == METADATA
    assert document.excluded_embed_metadata_keys == document.excluded_llm_metadata_keys == []
    assert last.metadata.items() >= METADATA.items()
    assert last.metadata["heading_path"] == ["Harbour", "Piers"]
    assert last.metadata["page_numbers"] == [7]
    assert "start_index" not in last.get_content(MetadataMode.LLM)


def test_without_metadata_nodes_still_have_offsets():
    parser = ChunkfitNodeParser(50, include_metadata=False)
    last = parser([Document(text=REPEATED, metadata=METADATA)])[-1]
    assert (last.metadata, last.end_char_idx) == ({}, len(REPEATED.rstrip()))


def test_nodes_link_to_their_neighbours_and_their_document():
    document = Document(text=REPEATED)
    parents = ChunkfitNodeParser(400, id_func=lambda number, _: f"part-{number}")([document])
    nodes = ChunkfitNodeParser(50)(parents[:1])
    assert parents[1].node_id == "part-1"
    assert {node.ref_doc_id for node in parents + nodes} == {document.doc_id}
    for before, after in pairwise(nodes):
        assert (before.next_node.node_id, after.prev_node.node_id) == (after.id_, before.id_)


def test_a_pipeline_caches_by_options():
    documents = [Document(text=REPEATED)]
    small = IngestionPipeline(transformations=[ChunkfitNodeParser(50)])
    large = IngestionPipeline(transformations=[ChunkfitNodeParser(200)], cache=small.cache)
    nodes = small.run(documents=documents)
    assert [n.id_ for n in small.run(documents=documents)] == [n.id_ for n in nodes]
    assert len(asyncio.run(large.arun(documents=documents))) < len(nodes)


def test_it_can_be_pickled():
    parser = ChunkfitNodeParser(60, format="markdown", flat_metadata=True)
    documents = [Document(text=HANDBOOK)]
    nodes = pickle.loads(pickle.dumps(parser))(documents)
    assert texts(nodes) == texts(parser(documents))
    assert nodes[-1].metadata["heading_path"] == "Harbour > Piers"


def test_it_can_be_stored_as_json():
    parser = ChunkfitNodeParser(60, format="markdown", include_prev_next_rel=False)
    assert ChunkfitNodeParser.from_json(parser.to_json()).to_dict() == parser.to_dict()


def test_a_tokenizer_that_cannot_be_pickled_is_not_dropped():
    parser = ChunkfitNodeParser(60, tokenizer=lambda text: len(text))
    with pytest.raises((pickle.PicklingError, AttributeError), match="lambda"):
        pickle.dumps(parser)
    assert max(map(len, texts(parser([Document(text=REPEATED)])))) <= 60


def test_chunk_size_is_refused_with_the_fix():
    with pytest.raises(ArgumentError, match="Set target_tokens"):
        ChunkfitNodeParser(chunk_size=512)


@pytest.mark.parametrize("text", ["Dogs travel free.", HANDBOOK], ids=["short", "long"])
def test_small_chunks_are_retrieved_and_merged_into_their_parents(text):
    parsers = {str(size): ChunkfitNodeParser(size, overlap=0) for size in (512, 128, 40)}
    parser = HierarchicalNodeParser(node_parser_ids=list(parsers), node_parser_map=parsers)
    nodes = parser.get_nodes_from_documents([Document(text=text, metadata={"file_name": "a.md"})])
    # Were a node its own parent, the retriever would never return.
    assert len({node.node_id for node in nodes}) == len(nodes)
    storage = StorageContext.from_defaults()
    storage.docstore.add_documents(nodes)
    index = VectorStoreIndex(get_leaf_nodes(nodes), embed_model=MockEmbedding(embed_dim=2))
    merging = AutoMergingRetriever(index.as_retriever(similarity_top_k=len(nodes)), storage)
    found = {each.node_id for each in merging.retrieve("dogs")}
    assert found == {node.node_id for node in get_root_nodes(nodes)}
