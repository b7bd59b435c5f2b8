"""The one place where adapters meet use cases, for the command and the library alike."""

from collections.abc import Sequence

from dependency_injector import containers, providers

from ..application.collection import Collection
from ..application.use_cases.advise import Advise
from ..application.use_cases.catalogue import Catalogue
from ..application.use_cases.chunk_file import ChunkFile
from ..application.use_cases.chunk_files import ChunkFiles
from ..application.use_cases.count import Count
from ..application.use_cases.find import Find
from ..application.use_cases.fit_prompt import FitPrompt
from ..application.use_cases.load_chunks import LoadChunks
from ..application.use_cases.manage_cache import ManageCache
from ..application.use_cases.outline import Outline
from ..application.use_cases.read import Read
from ..application.use_cases.report import Report
from ..application.use_cases.search import Search
from ..application.use_cases.split import Split
from ..application.use_cases.split_extracted import SplitExtracted
from ..application.use_cases.verify import Verify
from ..infrastructure.executors import open_workers
from ..infrastructure.readers.adapter import READERS
from ..infrastructure.search.cache import DiskCache
from ..infrastructure.search.stemming import stem
from ..infrastructure.storage import STORAGE
from ..infrastructure.storage.confined import confined_to
from ..infrastructure.tokenizers.registry import NAMES, shared_registry


class Container(containers.DeclarativeContainer):
    """Entry points take the use cases, and nothing else. Tests override the adapters."""

    tokenizers = providers.Object(shared_registry())
    readers = providers.Object(READERS)
    storage = providers.Object(STORAGE)
    workers = providers.Object(open_workers)
    cache = providers.Factory(DiskCache)

    collection = providers.Factory(
        Collection, tokenizers, readers, storage, workers, cache, providers.Object(stem)
    )
    outline = providers.Factory(Outline, collection)
    read = providers.Factory(Read, collection)
    search = providers.Factory(Search, collection)
    manage_cache = providers.Factory(ManageCache, cache)
    catalogue = providers.Factory(Catalogue, readers.provided.formats, NAMES)
    chunk_file = providers.Factory(ChunkFile, tokenizers, readers, storage)
    chunk_files = providers.Factory(ChunkFiles, chunk_file, storage, workers)
    count = providers.Factory(Count, tokenizers, readers, storage)
    find = providers.Factory(Find, storage)
    fit_prompt = providers.Factory(FitPrompt, tokenizers, readers, storage)
    load_chunks = providers.Factory(LoadChunks, storage)
    advise = providers.Factory(Advise, count, outline)
    report = providers.Factory(Report, readers, storage)
    split = providers.Factory(Split, tokenizers, readers, storage)
    split_extracted = providers.Factory(SplitExtracted, tokenizers)
    verify = providers.Factory(Verify, tokenizers, readers, storage)


container = Container()


def confined(roots: Sequence[str]) -> Container:
    """The same use cases, reading only under `roots`."""
    return Container(storage=providers.Object(confined_to(roots)))
