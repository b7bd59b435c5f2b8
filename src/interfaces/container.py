"""The one place where adapters meet ports, for the command and the library alike."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from dependency_injector.containers import DeclarativeContainer
from dependency_injector.providers import Factory, Object

from ..application.ports import Adapters
from ..infrastructure.executors import open_workers
from ..infrastructure.readers.adapter import READERS
from ..infrastructure.requests import parse_request
from ..infrastructure.search import open_cache
from ..infrastructure.search.stemming import stem
from ..infrastructure.storage import STORAGE
from ..infrastructure.storage.bucket import BucketInput
from ..infrastructure.tokenizers.registry import NAMES, shared_registry


class Container(DeclarativeContainer):
    """Provides the adapters that entry points hand to use cases. Tests override them."""

    tokenizers = Object(shared_registry())
    tokenizer_names = Object(NAMES)
    readers = Object(READERS)
    storage = Object(STORAGE)
    workers = Object(open_workers)
    adapters = Factory(
        Adapters, tokenizers, readers, storage, workers, open_cache, stem, parse_request
    )


container = Container()


def confined_adapters(roots: Sequence[str]) -> Adapters:
    """Return adapters that read only under `roots`, and write nothing but the cache."""
    from ..infrastructure.storage.confined import confined_to

    return container.adapters()._replace(storage=confined_to(roots))


def adapters_on(file_system: Any) -> Adapters:
    """Return adapters that find inputs in a file system of fsspec's, if one is given."""
    adapters = container.adapters()
    if file_system is None or "file" in file_system.protocol:
        return adapters
    storage = adapters.storage._replace(input=partial(BucketInput, file_system=file_system))
    return adapters._replace(storage=storage)
