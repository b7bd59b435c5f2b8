"""What the loaders of both frameworks share."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ...application.chunking.stream_chunks import stream_chunks
from ...application.inputs.listing import patterns
from ..api.locations import Locations, locations
from ..container import adapters_on
from .metadata import loaded_metadata
from .options import loader_options
from .splitting import FrameworkChunk


class Loading:
    """A loader's inputs and options, checked once."""

    def __init__(
        self,
        paths: Locations,
        options: Mapping[str, Any],
        exclude: str | Iterable[str],
        *,
        flat_metadata: bool,
    ) -> None:
        self._paths = locations(paths)
        self._options = loader_options(options)
        self._exclude = patterns(exclude)
        self._flat_metadata = flat_metadata

    def pieces(self, paths: Locations = (), fs: Any = None) -> Iterator[FrameworkChunk]:
        """The chunks of `paths`, or else of those given at first; in fsspec's `fs`, if any."""
        inputs = locations(paths) or self._paths
        for source, chunk in stream_chunks(adapters_on(fs), inputs, self._options, self._exclude):
            metadata = loaded_metadata(chunk, source, flat=self._flat_metadata)
            yield FrameworkChunk(chunk.id, chunk.context + chunk.text, metadata)
