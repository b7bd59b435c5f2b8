"""The port for where prepared sources are kept between runs, and the engine that finds them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from ...domain.search.model import SourceText, Summary
from ...domain.search.stretches import Field, Stretch

_T = TypeVar("_T")

Forms = Sequence[str]
"""Any of these will do. Each is one or more terms in a row."""


class ShelfKey(NamedTuple):
    """Each set of inputs has its own shelf, so no answer depends on what else was asked."""

    root: str
    """The address of the inputs' common parent, with its last `/`. Paths start from it."""
    top: str
    """The address of the one input, or else `root`."""
    inputs: str
    reading: str
    """All that decides what a file's bytes become."""


class Filed(NamedTuple):
    """What a shelf knows of a file without loading it."""

    number: int
    version: str
    failure: str | None
    """Why it could not be read, worded to follow its name."""
    language: str
    date: str | None
    stretches: int


class StoredSource(NamedTuple):
    """A source as a shelf stores it. It is quick to send from a worker."""

    summary: Summary
    data: bytes
    stretches: Sequence[Stretch]
    spellings: str


class Shelf(Protocol):
    """The sources of one set of inputs."""

    def files(self, under: str = "") -> Mapping[str, Filed]:
        """By path: all, or those whose paths start so."""

    def put(self, path: str, version: str, source: StoredSource | str) -> None:
        """Keep a source, or why it could not be read."""

    def remove(self, paths: Iterable[str]) -> None:
        """Forget files, and erase their words."""

    def settle(self) -> None:
        """Finish writing. From now on the shelf stays as it is, whatever another caller writes."""

    def summaries(self) -> dict[str, Summary]:
        """Of the files that could be read, in order of path."""

    def load(self, path: str) -> SourceText:
        """One source."""

    def holds(self, forms: Forms) -> bool:
        """Whether any field of any source does."""

    def count(self, forms: Forms) -> int:
        """How many stretches have one of `forms` in their text."""

    def stretches(self, field: Field, *wanted: Forms) -> list[int]:
        """The stretches that have one form of each of `wanted` in that field."""

    def terms_spelled(self, word: str) -> list[str]:
        """The terms of the words that are `word` once their accents are gone."""

    def spellings_with(self, pieces: Sequence[str]) -> list[tuple[str, str]]:
        """The words that have one of `pieces` in them, each with its term."""


class Cache(Protocol):
    """Disposable: whatever goes wrong with it costs only time."""

    def use(self, key: ShelfKey, work: Callable[[Shelf], _T], *, keep: bool) -> _T:
        """The result of `work` on the shelf for `key`. Without `keep`, nothing is written."""

    def pack(self, source: SourceText) -> StoredSource:
        """`source`, ready to be put on a shelf."""

    def visit_related(self, key: ShelfKey, visit: Callable[[Shelf, bool], None]) -> None:
        """Show `visit` each other shelf that may hold some of the same files.

        It is also told whether that shelf reads files in the same way.
        """

    def clear(self) -> int:
        """Remove all that is kept. Returns how many bytes that was."""

    @property
    def location(self) -> str:
        """Where it is kept."""
