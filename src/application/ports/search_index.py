"""The ports for the index that ranks files, and the cache that keeps it between runs."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from ...domain.search.model import SourceText, Summary
from ...domain.search.stretches import Field, FileWords

_T = TypeVar("_T")

Forms = Sequence[str]
"""The ways to write one thing. Each is one or more terms in a row."""


class IndexKey(NamedTuple):
    """Names an index. Each set of inputs has its own, so no answer depends on other calls."""

    root: str
    """The address of the inputs' common parent, with its last `/`. Paths start from it."""
    top: str
    """The address of the one input, or else `root`."""
    inputs: str
    """All that decides which files are taken."""
    reading: str
    """All that decides what a file's bytes become."""


class IndexedFile(NamedTuple):
    """What an index knows of a file without loading it."""

    number: int
    version: str
    failure: str | None
    """Why it could not be indexed, worded to follow its name."""
    language: str
    date: str | None
    """For ranking only, since it may be any date at the top of the text."""
    stretches: int
    checksum: int
    """Of its terms, so copies have the same."""


class PackedReading(NamedTuple):
    """A file as its reader gave it, in a form that is quick to store and to send from a worker."""

    summary: Summary
    data: bytes


class IndexEntry(NamedTuple):
    """What is stored of one file."""

    words: FileWords
    reading: PackedReading | None = None


class SearchIndex(Protocol):
    """The words of a set of files, and the readings of those that were needed so far.

    Where a text stands in for an entry or a reading, it says why there is none.
    """

    def files(self, under: str = "") -> Mapping[str, IndexedFile]:
        """Return the files whose paths start with `under`, by path."""

    def put(self, path: str, version: str, entry: IndexEntry | str) -> None:
        """Add a file, in place of any other version of it."""

    def put_reading(self, path: str, version: str, reading: PackedReading | str) -> None:
        """Keep the reading of a file, unless the index has another version of it by now."""

    def remove(self, paths: Iterable[str]) -> None:
        """Forget files, and erase their words."""

    def commit(self) -> None:
        """Write all that was put or removed."""

    def entry(self, path: str) -> IndexEntry | None:
        """Return all that is stored of a file, for another index to take."""

    def unread(self, paths: Iterable[str]) -> list[str]:
        """Return those of `paths` that have no reading yet."""

    def reading(self, path: str) -> SourceText | str | None:
        """Return a file's reading, or `None` if it has none yet."""

    def summary(self, path: str) -> Summary | None:
        """Return the summary of a file's reading without loading its text."""

    def holds(self, forms: Forms) -> bool:
        """Whether any field of any file has one of `forms`."""

    def count(self, forms: Forms) -> int:
        """Count the stretches that have one of `forms` in their text."""

    def stretches(self, field: Field, *wanted: Forms) -> list[int]:
        """Return the stretches that have one form of each of `wanted` in that field."""

    def terms_spelled(self, word: str) -> list[str]:
        """Return the terms of the words that are `word` once their accents are gone."""

    def spellings_with(self, pieces: Sequence[str]) -> list[tuple[str, str]]:
        """Return the words that have one of `pieces` in them, each with its term."""


class Cache(Protocol):
    """Where indexes are kept. Whatever goes wrong with it costs only time."""

    def use(self, key: IndexKey, work: Callable[[SearchIndex], _T], *, keep: bool) -> _T:
        """Return the result of `work` on the index for `key`. Without `keep`, write nothing."""

    def pack(self, source: SourceText) -> PackedReading:
        """Return `source` in the form that an index stores."""

    def visit_related(self, key: IndexKey, visit: Callable[[SearchIndex, bool], None]) -> None:
        """Call `visit` with each other index that may hold some of the same files.

        Its second argument says whether that index reads files in the same way.
        """

    def clear(self) -> int:
        """Remove all that is kept, and return how many bytes that was."""

    @property
    def location(self) -> str:
        """Where the cache is kept."""
