"""The port for where prepared sources are kept between runs, and the engine that finds them."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Protocol, TypeVar

from ..domain.passages.model import SourceText, Summary
from ..domain.passages.query import Query, Term

_T = TypeVar("_T")


class Shelf(Protocol):
    """The sources under one folder, by their paths from it."""

    def versions(self) -> Mapping[str, str]:
        """The version that each file had when it was read."""

    def put(self, path: str, version: str, source: SourceText | str) -> None:
        """Keep a source, or the line that says why it could not be read."""

    def remove(self, paths: Iterable[str]) -> None:
        """Forget files that are gone."""

    def restrict(self, paths: Collection[str] | None) -> None:
        """Answer from now on for only these files; `None` for all."""

    def failures(self) -> list[str]:
        """Why files could not be read, in order of path."""

    def summaries(self) -> dict[str, Summary]:
        """Of the files that could, in order of path."""

    def languages(self) -> set[str]:
        """Those that the sources are in."""

    def load(self, path: str) -> SourceText:
        """One source."""

    def ranked(self, query: Query, *, is_filtered: bool) -> Iterable[str]:
        """The paths of the sources that may match, by their best stretch."""

    def holder_of(self, term: Term) -> str | None:
        """The path of a source that holds `term`, if one does."""

    def terms_like(self, stem: str) -> list[str]:
        """Terms that are spelled nearly as `stem` is, the nearest first."""


class Cache(Protocol):
    """Disposable: whatever goes wrong with it costs only time."""

    def use(self, key: str | None, work: Callable[[Shelf], _T]) -> _T:
        """The result of `work` on the shelf for `key`. With no key, nothing is written."""

    def clear(self) -> int:
        """Remove all that is kept. Returns how many bytes that was."""

    @property
    def location(self) -> str:
        """Where it is kept."""
