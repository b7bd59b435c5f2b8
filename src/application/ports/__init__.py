"""What the use cases need from the outside world.

A location is a path or a URL, as the user wrote it. A name is relative to a location, with `/`.
"""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar, runtime_checkable

from ...domain.model.kind import Kind
from ...domain.model.notice import Notice
from .read_options import ReadOptions

if TYPE_CHECKING:
    from ...domain.model.document import Document
    from ...domain.model.transcript import Transcript

_T = TypeVar("_T")

TokenizerSpec = str | Callable[[str], int]
"""A tokenizer's name, or a function that counts."""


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


@runtime_checkable
class KnowsTokenEnds(Protocol):
    """An additive tokenizer may also say where its tokens end, so that a text is encoded once."""

    def token_ends(self, text: str, start: int) -> Sequence[int]:
        """`start`, and then the offset after each token of `text`, which begins there."""


Tokenizers = Callable[[TokenizerSpec], Tokenizer]
"""Finds a tokenizer, or raises `ArgumentError`."""


class Source(NamedTuple):
    """An input's bytes, and the name that output cites."""

    name: str
    data: bytes


class Reading(NamedTuple):
    """What a source turned out to be."""

    content: "Transcript | Document"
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
    @property
    def is_binary(self) -> bool: ...


class Readers(NamedTuple):
    """Find the speech or the text in a source."""

    formats: Sequence[FormatInfo]
    read: Callable[[Source, ReadOptions, Kind | None], Reading]
    """Reads a source as that kind, or as whichever kind it is."""
    read_text: Callable[[str, str, str | None], "Document"]
    """The structure of a text, given the name of its format and any pattern for headings."""
    decode: Callable[[bytes, str | None], tuple[str, list[Notice]]]
    """Bytes as plain text with any doubts, given their encoding if it is known."""
    check: Callable[[ReadOptions], None]
    """Raises `ArgumentError` for options that no input could be read with."""
    extras_for: Callable[[str], list[str]]
    """The installed extras that change how the format of that name is read."""
    suffixes_for: Callable[[ReadOptions], frozenset[str]]
    """Of the files that a walk takes without looking into them."""

    def formats_of(self, name: str) -> list[FormatInfo]:
        """The formats that a file's suffix stands for."""
        suffix = name[name.rfind(".") :].lower()
        return [row for row in self.formats if suffix in row.suffixes.split()]


class Obstacle(StrEnum):
    """Why a walk does not offer something to be read. Worded for the manifest."""

    HIDDEN = "it is hidden"
    SPECIAL = "it is a pipe or a device"
    BROKEN_LINK = "it is a link that leads nowhere"
    UNREADABLE = "it is a folder that cannot be read"
    OUTSIDE = "it leads outside the allowed folders"
    INSTALLED = "it holds installed packages or a cache"
    EXCLUDED = "it matches --exclude"
    PRIVATE_KEY = "it is a private key"
    PICTURE = "it is a picture, which only --ocr reads"
    BINARY = "its type is not one that chunkfit reads"


class Entry(NamedTuple):
    """Something that a walk met."""

    address: str
    size: int = 0
    version: str = ""
    """It differs once the file has changed."""
    obstacle: Obstacle | None = None


class Input(Protocol):
    """A file or a folder to read, bound to its location."""

    @property
    def address(self) -> str:
        """The location in full, with `/`. It means the same from any current folder."""

    def read(self, max_bytes: int) -> Source:
        """The file's bytes under its bare name, or `InputError`."""

    def is_folder(self) -> bool:
        """Whether it holds other files."""

    def entry(self) -> Entry | None:
        """The file's own entry, or `None` if nothing is there."""

    def head(self, size: int) -> bytes | None:
        """The file's first bytes, or `None` if it cannot be read."""

    def walk(self, avoid: str | None = None, exclude: Sequence[str] = ()) -> Iterable[Entry]:
        """All files under the folder, but none under the address `avoid`.

        A folder that is hidden, installed or excluded is one entry, and is not entered.
        """


class FileReader(Protocol):
    """Reads one folder of output, and never anything outside it."""

    @property
    def location(self) -> str:
        """For messages."""

    def read(self, name: str) -> bytes:
        """The bytes of one file, or `OutputError`."""

    def head(self, name: str, size: int) -> bytes | None:
        """Its first bytes. Empty if it is no plain file, and `None` if nothing has that name."""

    def names_in(self, folder: str) -> set[str]:
        """The names of what a subfolder holds."""

    def inside(self, name: str) -> str:
        """The location of a subfolder, or `OutputError` if it leads out of this one."""

    def name_of(self, location: str) -> str | None:
        """The name of the file at `location`, if it lies in this folder."""


class Step(NamedTuple):
    """Changes that may happen in any order, and are all done before the next step begins."""

    remove: Sequence[str] = ()
    publish: Sequence[str] = ()
    """Staged files, each of which replaces the one of its name at a stroke."""


class FileWriter(Protocol):
    """Writes to one folder of output. Failures are `OutputError`s."""

    def turn(self) -> AbstractContextManager[None]:
        """Keeps other writers out, where the storage can. What is still staged then is dropped."""

    def stage(self, name: str, pieces: Iterable[str]) -> None:
        """Write a file in UTF-8, where no reader sees it yet."""

    def commit(self, steps: Sequence[Step]) -> None:
        """Take `steps` in order. Ctrl-C waits until they are done."""

    def is_idle(self) -> bool:
        """Whether no turn is under way, and none that was cut short left anything behind."""


class Storage(NamedTuple):
    """Binds the three ports to locations."""

    input: Callable[[str], Input]
    reader: Callable[[str], FileReader]
    writer: Callable[[str, bool], FileWriter]
    """Also takes whether each step must reach the disk before the next."""


class Workers(Protocol):
    """Run tasks in other processes, so that one which hangs or crashes can fail alone."""

    @property
    def capacity(self) -> int:
        """How many tasks run at once."""

    def submit(self, task: Callable[[], _T], seconds: float) -> Future[_T]:
        """Start `task`. It ends in an `InputError` if it runs longer, or its process dies."""

    def check(self) -> None:
        """Raise `ChunkfitError` if the tasks that are not done never will be."""


OpenWorkers = Callable[[int | None, str | None], AbstractContextManager[Workers]]
"""Starts that many workers, or connects to that scheduler. Leaving stops what they still do."""
