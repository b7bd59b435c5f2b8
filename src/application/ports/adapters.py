"""An adapter for each port, as the container hands them to the use cases."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from .reading import Readers
from .requests import ParseRequest
from .storage import Storage
from .tokenizing import Tokenizers
from .workers import OpenWorkers

if TYPE_CHECKING:
    from .search_index import Cache


class Adapters(NamedTuple):
    """All that a use case may ask of the outside world. They can be sent to a worker."""

    tokenizers: Tokenizers
    readers: Readers
    storage: Storage
    open_workers: OpenWorkers
    open_cache: Callable[[], "Cache"]
    """Opens the cache. It is a function, so that only a search pays for loading its database."""
    stem: Callable[[list[str], str], list[str]]
    parse_request: ParseRequest
