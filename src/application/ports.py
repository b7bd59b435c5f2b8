"""What the use cases need from the outside world."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple, Protocol

from ..domain.documents.model import Document
from ..domain.index import Kind
from ..domain.transcripts.model import Transcript
from .settings.read_options import ReadOptions

TokenizerSpec = str | Callable[[str], int]
"""A tokenizer's name, or a function that counts."""

OutputFile = tuple[str, Iterable[str]]
"""A name relative to the output folder, and its text in pieces."""


class Tokenizer(Protocol):
    """Counts tokens. Safe to share between threads."""

    @property
    def name(self) -> str:
        """The name that the index records."""

    @property
    def additive(self) -> bool:
        """Whether `count` adds up at every space that follows a non-whitespace character."""

    def count(self, text: str) -> int:
        """Tokens in `text` as a model receives it: with its frame or special tokens."""

    def count_content(self, text: str) -> int:
        """Tokens in `text` as part of a larger message: no frame and no special tokens."""


Tokenizers = Callable[[TokenizerSpec], Tokenizer]
"""Finds a tokenizer, or raises `ArgumentError`."""


class Source(NamedTuple):
    """An input's bytes, and the name that output cites."""

    name: str
    data: bytes


class Reading(NamedTuple):
    """What a source turned out to be."""

    content: Transcript | Document
    encoding: str | None


class FormatInfo(Protocol):
    """What users are told about a format."""

    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> Kind: ...
    @property
    def suffixes(self) -> str: ...
    @property
    def summary(self) -> str: ...


class SourceReader(Protocol):
    """Finds the speech or the text in a source."""

    def __call__(self, source: Source, options: ReadOptions, kind: Kind | None = None) -> Reading:
        """Read `source` as `kind`, or as whichever kind it is."""


class FileReader(Protocol):
    """Reads a folder of output, and never anything outside it."""

    def read(self, folder: Path, name: str) -> bytes:
        """The bytes of one file, or `OutputError`."""

    def chunk_files(self, folder: Path) -> set[str]:
        """The names of the chunk files that are there."""


class FileWriter(Protocol):
    """Replaces a folder of output."""

    def replace(self, folder: Path, files: Iterable[OutputFile], *, force: bool) -> None:
        """Write `files`, of which the last is the index, in place of any earlier output.

        At every moment the index is either absent or describes complete, matching chunks.
        """

    def is_settled(self, folder: Path) -> bool:
        """Whether no write to `folder` is under way or was cut short."""


class Workers(NamedTuple):
    """An executor, and how many tasks it runs at once."""

    executor: Executor
    capacity: int
    is_connected: Callable[[], bool] = lambda: True
    """Once it is false, a task that is not done never will be."""


OpenWorkers = Callable[[], AbstractContextManager[Workers]]
"""Starts or connects to workers. Leaving the context stops what they still do."""
