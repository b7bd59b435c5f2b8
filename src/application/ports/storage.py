"""The ports for inputs and for folders of output.

A location is a path or a URL, as the user wrote it. A name is relative to a location, with `/`.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from enum import StrEnum
from typing import NamedTuple, Protocol

from .reading import Source


class Obstacle(StrEnum):
    """Why a walk does not offer something to be read. Worded for the manifest."""

    HIDDEN = "it is hidden"
    SPECIAL = "it is a pipe or a device"
    BROKEN_LINK = "it is a link that leads nowhere"
    UNREADABLE = "it is a folder that cannot be read"
    OUTSIDE = "it is a link that leads outside the folder"
    INSTALLED = "it holds installed packages or a cache"
    EXCLUDED = "it matches --exclude"
    IGNORED = "a .gitignore names it"
    CREDENTIALS = "it holds a private key or credentials"
    LOCK = "it is an editor's lock file"
    EMPTY = "it is empty"
    BLANK = "it is empty of text"
    PICTURE = "it is a picture, which only --ocr reads"
    BINARY = "its type is not one that chunkfit reads"


class Entry(NamedTuple):
    """A file or a folder that a walk met."""

    address: str
    size: int = 0
    version: str = ""
    """A mark that differs once the file has changed."""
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

        A folder that is hidden, installed, ignored or excluded is one entry, and is not entered.
        """


class FileReader(Protocol):
    """Reads one folder of output, and never anything outside it."""

    @property
    def location(self) -> str:
        """The folder's location, as messages name it."""

    def read(self, name: str) -> bytes:
        """The bytes of one file, or `OutputError`."""

    def head(self, name: str, size: int) -> bytes | None:
        """A file's first bytes. Empty if it is no plain file, and `None` if it is not there."""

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
        """Wait for other writers, and keep them out. What is still staged at the end is dropped."""

    def stage(self, name: str, pieces: Iterable[str]) -> None:
        """Write a file in UTF-8, where no reader sees it yet."""

    def commit(self, steps: Sequence[Step]) -> None:
        """Take `steps` in order. Ctrl-C waits until they are done."""

    def is_idle(self) -> bool:
        """Whether no turn is under way, and none that was cut short left anything behind."""

    def exposes(self, name: str) -> bool:
        """Whether a file that is there can be read more widely than what it is made from."""


class OpenWriter(Protocol):
    """Binds a `FileWriter` to a location."""

    def __call__(self, location: str, flush: bool, made_from: Sequence[str] = ()) -> FileWriter:
        """Return the writer for `location`. With `flush`, each step reaches the disk in turn.

        Files are no more widely readable than those at the locations `made_from`.
        """


class BatchRoots(Protocol):
    """Remembers where the inputs of each batch lay, since output holds no absolute path."""

    def get(self, output: str) -> str | None:
        """Return the common parent of the inputs last chunked to that address, if it is known."""

    def put(self, output: str, root: str) -> None:
        """Remember `root` as the parent of the inputs of `output`, if that can be done."""


class Storage(NamedTuple):
    """Binds the ports to locations."""

    input: Callable[[str], Input]
    reader: Callable[[str], FileReader]
    writer: OpenWriter
    batch_roots: BatchRoots
    matcher: Callable[[Sequence[str]], Callable[[str], bool]]
    """Given patterns as in a `.gitignore`, returns the test of whether a path matches one."""
