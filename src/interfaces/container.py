"""The one place where adapters meet use cases, for the command and the library alike."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from dependency_injector.containers import DeclarativeContainer
from dependency_injector.providers import Factory, Object

from ..application.ports import OpenWorkers, Readers, Storage, Tokenizers
from ..infrastructure.executors import open_workers
from ..infrastructure.readers.adapter import READERS
from ..infrastructure.search.stemming import stem
from ..infrastructure.storage import STORAGE
from ..infrastructure.tokenizers.registry import NAMES, shared_registry

if TYPE_CHECKING:
    from ..application.chunking.catalogue import Catalogue
    from ..application.chunking.chunk_file import ChunkFile
    from ..application.chunking.chunk_files import ChunkFiles
    from ..application.chunking.split import Split
    from ..application.chunking.split_extracted import SplitExtracted
    from ..application.chunking.stream_chunks import StreamChunks
    from ..application.inspection.explain import Explain
    from ..application.inspection.find import Find
    from ..application.inspection.load_chunks import LoadChunks
    from ..application.inspection.report import Report
    from ..application.inspection.verify import Verify
    from ..application.prompts.count import Count
    from ..application.prompts.count_files import CountFiles
    from ..application.prompts.fit_prompt import FitPrompt
    from ..application.search.advise import Advise
    from ..application.search.collection import Collection
    from ..application.search.manage_cache import ManageCache
    from ..application.search.outline import Outline
    from ..application.search.read import Read
    from ..application.search.search import Search
    from ..infrastructure.search.cache import DiskCache


class _Ports(NamedTuple):
    tokenizers: Tokenizers
    readers: Readers
    storage: Storage
    workers: OpenWorkers
    cache: Callable[[], "DiskCache"]


# Each factory imports its use case when it is called, so that a command loads only its own work.


def _disk_cache() -> "DiskCache":
    from ..infrastructure.search.cache import DiskCache

    return DiskCache()


def _collection(ports: _Ports) -> "Collection":
    from ..application.search.collection import Collection

    return Collection(
        ports.tokenizers, ports.readers, ports.storage, ports.workers, ports.cache(), stem
    )


def _catalogue(ports: _Ports) -> "Catalogue":
    from ..application.chunking.catalogue import Catalogue

    return Catalogue(ports.readers.formats, NAMES)


def _count(ports: _Ports) -> "Count":
    from ..application.prompts.count import Count

    return Count(ports.tokenizers, ports.readers, ports.storage)


def _count_files(ports: _Ports) -> "CountFiles":
    from ..application.prompts.count_files import CountFiles

    return CountFiles(_count(ports), ports.workers)


def _fit_prompt(ports: _Ports) -> "FitPrompt":
    from ..application.prompts.fit_prompt import FitPrompt

    return FitPrompt(ports.tokenizers, ports.readers, ports.storage)


def _split(ports: _Ports) -> "Split":
    from ..application.chunking.split import Split

    return Split(ports.tokenizers, ports.readers, ports.storage)


def _split_extracted(ports: _Ports) -> "SplitExtracted":
    from ..application.chunking.split_extracted import SplitExtracted

    return SplitExtracted(ports.tokenizers)


def _chunk_file(ports: _Ports) -> "ChunkFile":
    from ..application.chunking.chunk_file import ChunkFile

    return ChunkFile(ports.tokenizers, ports.readers, ports.storage)


def _chunk_files(ports: _Ports) -> "ChunkFiles":
    from ..application.chunking.chunk_files import ChunkFiles

    return ChunkFiles(_chunk_file(ports), ports.storage, ports.workers)


def _verify(ports: _Ports) -> "Verify":
    from ..application.inspection.verify import Verify

    return Verify(ports.tokenizers, ports.readers, ports.storage)


def _explain(ports: _Ports) -> "Explain":
    from ..application.inspection.explain import Explain

    return Explain(ports.readers, ports.storage)


def _find(ports: _Ports) -> "Find":
    from ..application.inspection.find import Find

    return Find(ports.storage)


def _load_chunks(ports: _Ports) -> "LoadChunks":
    from ..application.inspection.load_chunks import LoadChunks

    return LoadChunks(ports.storage)


def _report(ports: _Ports) -> "Report":
    from ..application.inspection.report import Report

    return Report(ports.readers, ports.storage)


def _outline(ports: _Ports) -> "Outline":
    from ..application.search.outline import Outline

    return Outline(_collection(ports))


def _read(ports: _Ports) -> "Read":
    from ..application.search.read import Read

    return Read(_collection(ports))


def _search(ports: _Ports) -> "Search":
    from ..application.search.search import Search

    return Search(_collection(ports))


def _manage_cache(ports: _Ports) -> "ManageCache":
    from ..application.search.manage_cache import ManageCache

    return ManageCache(ports.cache())


def _advise(ports: _Ports) -> "Advise":
    from ..application.search.advise import Advise

    return Advise(_count(ports), _outline(ports))


def _stream_chunks(ports: _Ports) -> "StreamChunks":
    from ..application.chunking.stream_chunks import StreamChunks

    return StreamChunks(ports.tokenizers, ports.readers, ports.storage)


class Container(DeclarativeContainer):
    """Entry points take the use cases, and nothing else. Tests override the adapters."""

    tokenizers = Object(shared_registry())
    readers = Object(READERS)
    storage = Object(STORAGE)
    workers = Object(open_workers)
    disk_cache = Factory(_disk_cache)
    ports = Factory(_Ports, tokenizers, readers, storage, workers, disk_cache.provider)

    catalogue = Factory(_catalogue, ports)
    count = Factory(_count, ports)
    count_files = Factory(_count_files, ports)
    fit_prompt = Factory(_fit_prompt, ports)
    split = Factory(_split, ports)
    split_extracted = Factory(_split_extracted, ports)
    chunk_file = Factory(_chunk_file, ports)
    chunk_files = Factory(_chunk_files, ports)
    stream_chunks = Factory(_stream_chunks, ports)
    verify = Factory(_verify, ports)
    explain = Factory(_explain, ports)
    find = Factory(_find, ports)
    load_chunks = Factory(_load_chunks, ports)
    report = Factory(_report, ports)
    outline = Factory(_outline, ports)
    read = Factory(_read, ports)
    search = Factory(_search, ports)
    manage_cache = Factory(_manage_cache, ports)
    advise = Factory(_advise, ports)


container = Container()


def confined(roots: Sequence[str]) -> Container:
    """The same use cases, reading only under `roots`."""
    from ..infrastructure.storage.confined import confined_to

    return Container(storage=Object(confined_to(roots)))
