"""The one place where adapters meet use cases, for the command and the library alike."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from dependency_injector.containers import DeclarativeContainer
from dependency_injector.providers import Factory, Object

from ..infrastructure.executors import open_workers
from ..infrastructure.readers.adapter import READERS
from ..infrastructure.search.stemming import stem
from ..infrastructure.storage import STORAGE
from ..infrastructure.tokenizers.registry import NAMES, shared_registry

if TYPE_CHECKING:
    from ..application.use_cases.advise import Advise
    from ..application.use_cases.catalogue import Catalogue
    from ..application.use_cases.chunk_file import ChunkFile
    from ..application.use_cases.chunk_files import ChunkFiles
    from ..application.use_cases.count import Count
    from ..application.use_cases.count_files import CountFiles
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


def _lazy(module: str, name: str) -> Callable[..., Any]:
    """A class that is imported when it is first made, so that a command loads only its own work."""
    load = cache(lambda: getattr(import_module(f"..{module}", __package__), name))
    return lambda *parts: load()(*parts)


def _use_case(name: str, *parts: object) -> Factory[Any]:
    """The use case in the module of that name: `chunk_file` has `ChunkFile`."""
    return Factory(_lazy(f"application.use_cases.{name}", name.title().replace("_", "")), *parts)


class Container(DeclarativeContainer):
    """Entry points take the use cases, and nothing else. Tests override the adapters."""

    tokenizers = Object(shared_registry())
    readers = Object(READERS)
    storage = Object(STORAGE)
    workers = Object(open_workers)
    disk_cache = Factory(_lazy("infrastructure.search.cache", "DiskCache"))
    collection = Factory(
        _lazy("application.collection", "Collection"),
        *(tokenizers, readers, storage, workers, disk_cache, Object(stem)),
    )

    catalogue: "Factory[Catalogue]" = _use_case("catalogue", readers.provided.formats, NAMES)
    count: "Factory[Count]" = _use_case("count", tokenizers, readers, storage)
    count_files: "Factory[CountFiles]" = _use_case("count_files", count, workers)
    fit_prompt: "Factory[FitPrompt]" = _use_case("fit_prompt", tokenizers, readers, storage)
    split: "Factory[Split]" = _use_case("split", tokenizers, readers, storage)
    split_extracted: "Factory[SplitExtracted]" = _use_case("split_extracted", tokenizers)
    chunk_file: "Factory[ChunkFile]" = _use_case("chunk_file", tokenizers, readers, storage)
    chunk_files: "Factory[ChunkFiles]" = _use_case("chunk_files", chunk_file, storage, workers)
    verify: "Factory[Verify]" = _use_case("verify", tokenizers, readers, storage)
    find: "Factory[Find]" = _use_case("find", storage)
    load_chunks: "Factory[LoadChunks]" = _use_case("load_chunks", storage)
    report: "Factory[Report]" = _use_case("report", readers, storage)
    outline: "Factory[Outline]" = _use_case("outline", collection)
    read: "Factory[Read]" = _use_case("read", collection)
    search: "Factory[Search]" = _use_case("search", collection)
    manage_cache: "Factory[ManageCache]" = _use_case("manage_cache", disk_cache)
    advise: "Factory[Advise]" = _use_case("advise", count, outline)


container = Container()


def confined(roots: Sequence[str]) -> Container:
    """The same use cases, reading only under `roots`."""
    from ..infrastructure.storage.confined import confined_to

    return Container(storage=Object(confined_to(roots)))
