"""chunkfit as a LlamaIndex node parser, and as a reader."""

import pickle
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any, Self

from ...application.chunking.plan import Frame
from ...domain.base.errors import ArgumentError, MissingExtraError
from ...domain.model.budget import TokenBudget
from ..api.locations import Locations
from .loading import Loading
from .metadata import ADDED_KEYS, END, HEADING_PATH, START, source_path
from .options import chunker_for
from .splitting import Splitting

try:
    from llama_index.core.node_parser import NodeParser
    from llama_index.core.node_parser.node_utils import build_nodes_from_splits, default_id_func
    from llama_index.core.readers.base import BaseReader
    from llama_index.core.schema import BaseNode, Document, MetadataMode, NodeRelationship
    from llama_index.core.utils import get_tqdm_iterable
except ImportError as error:
    raise MissingExtraError.of("llama-index", "ChunkfitNodeParser") from error

# Past this, metadata would leave slivers of text that all embed alike.
_MOST_METADATA_SHARE = 0.75


class ChunkfitNodeParser(NodeParser):
    """Cuts documents so that each node fits as it is embedded, metadata included.

    Takes `DocumentChunker`'s options and `NodeParser`'s. Metadata gains `start_index`,
    `end_index`, `heading_path` and `page_numbers`, which no model is shown. With `flat_metadata`
    the last two are strings, for stores that refuse lists. `first_page` is what the loader's
    `page` calls the first one. Each node's id is its chunk's, unless `id_func` is given.
    """

    options: dict[str, Any]
    """The chunker's options. As a field, they let a pipeline's cache tell parsers apart."""
    flat_metadata: bool = False
    first_page: int = 0

    def __init__(self, target_tokens: int | None = None, **options: Any) -> None:
        # LlamaIndex restores a parser by passing its fields back, `options` among them.
        own = {name: options.pop(name) for name in type(self).model_fields if name in options}
        if target_tokens is not None:
            options["target_tokens"] = target_tokens
        own["options"] = dict(sorted((own.get("options", {}) | options).items()))
        super().__init__(**own)
        self._splitting()

    @classmethod
    def class_name(cls) -> str:
        """The name under which LlamaIndex stores this parser."""
        return "ChunkfitNodeParser"

    @classmethod
    def from_dict(cls, data: dict[str, Any], **kwargs: Any) -> Self:
        """The parser that `to_dict` described. Only the name of `id_func` is kept, so pass it."""
        return super().from_dict({k: v for k, v in data.items() if k != "id_func"}, **kwargs)

    @classmethod
    def from_defaults(cls, target_tokens: int | None = None, **options: Any) -> Self:
        """Make a parser as the constructor does, under the name that LlamaIndex's parsers use."""
        return cls(target_tokens, **options)

    def split_text(self, text: str) -> list[str]:
        """The chunks of `text`, each with its context in front."""
        return [piece.content for piece in self._splitting().pieces(text, {})]

    def __getstate__(self) -> dict[str, Any]:
        # LlamaIndex drops a field that cannot be pickled, which would lose the budget in silence.
        pickle.dumps(self.options)
        return super().__getstate__()

    def _splitting(self) -> Splitting:
        return Splitting(chunker_for(self.options), self.flat_metadata, self.first_page)

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any
    ) -> list[BaseNode]:
        splitting = self._splitting()
        parents = get_tqdm_iterable(nodes, show_progress, "Parsing nodes")
        return [node for parent in parents for node in self._children(parent, splitting)]

    def _children(self, parent: BaseNode, splitting: Splitting) -> Sequence[BaseNode]:
        frame = _frame(parent) if self.include_metadata else None
        if frame is not None:
            _require_room(frame, splitting.budget)
        text = parent.get_content(MetadataMode.NONE)
        # An id that LlamaIndex made up changes with each load, so a path is the better name. But a
        # chunk that is cut again may give itself, and must not become its own parent.
        is_named = "id_" in parent.model_fields_set or HEADING_PATH in parent.metadata
        own_id = parent.node_id if is_named or not source_path(parent.metadata) else None
        pieces = splitting.pieces(text, parent.metadata, frame, own_id)
        contents = [piece.content for piece in pieces]
        nodes = build_nodes_from_splits(contents, parent, id_func=self.id_func)
        for node, (chunk_id, _, metadata) in zip(nodes, pieces, strict=True):
            if self.id_func in (None, default_id_func):
                node.id_ = chunk_id
            node.start_char_idx, node.end_char_idx = metadata.get(START), metadata.get(END)
            node.relationships = deepcopy(node.relationships)
            if self.include_metadata:
                node.metadata = metadata
                _hide_added_keys(node)
        return nodes

    def _postprocess_parsed_nodes(
        self, nodes: list[BaseNode], parent_doc_map: dict[str, Document]
    ) -> list[BaseNode]:
        # Given the parents, LlamaIndex would search them for each text and overwrite true offsets.
        nodes = super()._postprocess_parsed_nodes(nodes, {})
        for node in nodes:
            if origin := parent_doc_map[node.ref_doc_id or ""].source_node:
                node.relationships[NodeRelationship.SOURCE] = deepcopy(origin)
        return nodes


class ChunkfitReader(BaseReader):
    """Reads files and folders as a document for each chunk. Takes `split_file`'s options.

    Metadata has the source, title, pages, headings and times. No model is shown any of it, so each
    document fits as it is embedded. With `flat_metadata` its lists are strings. `fs` is a file
    system of fsspec's.
    """

    def __init__(
        self,
        paths: Locations = (),
        target_tokens: int | None = None,
        *,
        exclude: str | Iterable[str] = (),
        flat_metadata: bool = False,
        fs: Any = None,
        **options: Any,
    ) -> None:
        self._fs = fs
        given = {"target_tokens": target_tokens, **options}
        self._loading = Loading(paths, given, exclude, flat_metadata=flat_metadata)

    def lazy_load_data(
        self, paths: Locations = (), extra_info: Mapping[str, Any] | None = None, fs: Any = None
    ) -> Iterator[Document]:
        """The chunks of `paths`, or else of those given at first. A file is read in its turn."""
        for chunk_id, content, found in self._loading.pieces(paths, fs or self._fs):
            metadata = {**(extra_info or {}), **found}
            yield Document(
                id_=chunk_id,
                text=content,
                metadata=metadata,
                excluded_embed_metadata_keys=list(metadata),
                excluded_llm_metadata_keys=list(metadata),
            )


def _hide_added_keys(node: BaseNode) -> None:
    node.excluded_embed_metadata_keys = _with_added_keys(node.excluded_embed_metadata_keys)
    node.excluded_llm_metadata_keys = _with_added_keys(node.excluded_llm_metadata_keys)


def _with_added_keys(keys: list[str]) -> list[str]:
    return list(dict.fromkeys([*keys, *ADDED_KEYS]))


def _frame(parent: BaseNode) -> Frame | None:
    """How LlamaIndex renders a child of `parent` for embedding, if it adds anything."""
    (child,) = build_nodes_from_splits([""], parent)
    child.metadata = parent.metadata
    _hide_added_keys(child)

    def embedded(content: str) -> str:
        child.set_content(content)
        return child.get_content(MetadataMode.EMBED)

    return embedded if embedded("") else None


def _require_room(frame: Frame, budget: TokenBudget) -> None:
    for limit in budget.limits:
        size = limit.measure.count(frame(""))
        if limit.maximum and size > limit.maximum * _MOST_METADATA_SHARE:
            raise ArgumentError(
                f"a document's metadata takes {size} of the {limit} in each chunk. "
                "List keys in its excluded_embed_metadata_keys, or raise the limit."
            )
