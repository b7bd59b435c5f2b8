"""chunkfit as a LangChain text splitter, and as a loader."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NoReturn

from ...domain.base.errors import ArgumentError, MissingExtraError
from ..api.locations import Locations
from .loading import Loading
from .options import chunker_for
from .splitting import Splitting

try:
    from langchain_core.document_loaders import BaseLoader
    from langchain_core.documents import Document
    from langchain_text_splitters import TextSplitter
except ImportError as error:
    raise MissingExtraError.of("langchain", "ChunkfitSplitter") from error


class ChunkfitSplitter(TextSplitter):
    """Cuts documents so that each `page_content` fits. Takes `DocumentChunker`'s options.

    Metadata gains `start_index`, `end_index`, `heading_path` and `page_numbers`. With
    `flat_metadata` the last two are strings, for stores that refuse lists. `first_page` is what
    the loader's `page` calls the first one. Each document's `id` is its chunk's.
    """

    def __init__(
        self,
        target_tokens: int | None = None,
        *,
        flat_metadata: bool = False,
        first_page: int = 0,
        **options: Any,
    ) -> None:
        chunker = chunker_for({"target_tokens": target_tokens, **options})
        self._splitting = partial(Splitting, chunker, flat_metadata, first_page)
        self._splitting()
        super().__init__(add_start_index=True)

    @classmethod
    def from_tiktoken_encoder(cls, *args: Any, **kwargs: Any) -> NoReturn:
        """Raise `ArgumentError`: this would download a vocabulary that chunkfit has already."""
        raise ArgumentError(
            "name the encoding or the model instead: "
            "ChunkfitSplitter(512, tokenizer='cl100k_base', overlap=50)."
        )

    def split_text(self, text: str) -> list[str]:
        """The chunks of `text`, each with its context in front."""
        return [piece.content for piece in self._splitting().pieces(text, {})]

    def create_documents(
        self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        """A document per chunk, with its own copy of its text's metadata."""
        if metadatas and len(metadatas) != len(texts):
            raise ArgumentError(
                f"give one metadata per text, not {len(metadatas)} for {len(texts)}."
            )
        pairs = zip(texts, metadatas or [{}] * len(texts), strict=True)
        return self.split_documents(Document(text, metadata=metadata) for text, metadata in pairs)

    def split_documents(self, documents: Iterable[Document]) -> list[Document]:
        """A document per chunk, whose id follows from the id and the metadata of its own."""
        splitting = self._splitting()
        return [
            Document(id=piece.id, page_content=piece.content, metadata=piece.metadata)
            for each in documents
            for piece in splitting.pieces(each.page_content, each.metadata, document_id=each.id)
        ]


class ChunkfitLoader(BaseLoader):
    """Loads files and folders as a document for each chunk. Takes `split_file`'s options.

    Metadata has the source, title, pages, headings and times. With `flat_metadata` its lists are
    strings, for stores that refuse lists. Each document's `id` is its chunk's.
    """

    def __init__(
        self,
        paths: Locations,
        target_tokens: int | None = None,
        *,
        exclude: str | Iterable[str] = (),
        flat_metadata: bool = False,
        **options: Any,
    ) -> None:
        given = {"target_tokens": target_tokens, **options}
        self._loading = Loading(paths, given, exclude, flat_metadata=flat_metadata)

    def lazy_load(self) -> Iterator[Document]:
        """The chunks of one file after another. A file is read when its turn comes."""
        for chunk_id, content, metadata in self._loading.pieces():
            yield Document(id=chunk_id, page_content=content, metadata=metadata)
