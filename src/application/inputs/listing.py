"""Which files some inputs stand for, and what a walk passes over."""

from codecs import BOM_UTF8
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ...domain.base.errors import ArgumentError, InputError
from ...domain.reading.credentials import SEARCHED_BYTES, holds_credentials
from ..output.names import INDEX, MANIFEST, REPORT
from ..ports import Entry, Input, Obstacle, Readers, Storage
from ..ports.read_options import ReadOptions
from .sources import citable

if TYPE_CHECKING:
    from ..output.manifest import AbsentInput
    from ..ports.search_index import IndexedFile

_DECODED_BYTES = 16_384
_OUR_NAMES = (f"/{INDEX}", f"/{MANIFEST}", f"/{REPORT}")


class Listing(NamedTuple):
    """The files that a set of inputs stands for, by path from their common parent, in order."""

    root: str
    """The address of that parent, with its last `/`."""
    files: dict[str, Entry]
    """The files to read, even if missing or unreadable, so that those fail by name."""
    skipped: dict[str, str]
    """The reason for each path that was skipped."""
    unseen: list[str]
    """How the paths start of files that may be there, though the walk could not see them."""
    named: set[str]
    """Those of `files` that were named, and not found by a walk."""

    def absent(self) -> list["AbsentInput"]:
        """What was skipped, as a manifest lists it."""
        from ..output.manifest import AbsentInput  # A search starts sooner without it.

        return [AbsentInput(path, reason) for path, reason in sorted(self.skipped.items())]

    def why_skipped(self, path: str) -> str | None:
        """Return why `path`, or a folder that it is in, was skipped."""
        while path and path not in self.skipped:
            path = path.rpartition("/")[0]
        return self.skipped.get(path)

    def why_empty(self) -> str:
        """The end of the sentence that says that there is no file."""
        pictures = " Pictures need --ocr." if Obstacle.PICTURE in self.skipped.values() else ""
        return (
            f", and {len(self.skipped):,} skipped. A file that you name is always read.{pictures}"
        )


class Walk(NamedTuple):
    """Which files of a folder to take."""

    readers: Readers
    options: ReadOptions
    exclude: Sequence[str] = ()
    include: Sequence[str] = ()
    """If there are any, only files that match one of these patterns are taken."""
    avoid: str | None = None
    """The address of a folder to keep out of."""
    taken: Mapping[str, "IndexedFile"] = {}
    """What an earlier walk took. Those that have not changed need no second look."""


def patterns(given: str | Iterable[str] | None) -> tuple[str, ...]:
    """`exclude` or `include` as callers write it: one pattern, or several."""
    several = (
        tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
    )
    if given is not None and not all(isinstance(pattern, str) for pattern in several):
        raise ArgumentError("exclude and include take patterns as in .gitignore, such as '*.log'.")
    return tuple(pattern for pattern in several if pattern)


def list_inputs(locations: Sequence[str], storage: Storage, walk: Walk) -> Listing:
    """The files that are named, and those in named folders that are text or of a known format."""
    inputs = [(found, found.is_folder()) for found in map(storage.input, locations)]
    root = common_parent(inputs)
    listing = Listing(root, {}, {}, [], set())
    for location, (found, is_folder) in zip(locations, inputs, strict=True):
        if is_folder:
            exclude = [p for pattern in walk.exclude for p in _from_inside(location, pattern)]
            entries = list(found.walk(walk.avoid, exclude))
            wanted = _included(_without_output(entries, storage), found, location, storage, walk)
            _take_or_skip(wanted, storage, walk, listing)
            if not entries:  # A share that is not mounted looks like this.
                path = _path(found.address.rstrip("/"), root)
                listing.unseen.append("" if path == "." else f"{path}/")
            continue
        if walk.include and not storage.matcher(walk.include)(location):
            continue
        entry = found.entry()
        listing.files[_path(found.address, root)] = entry or Entry(found.address)
        listing.named.add(_path(found.address, root))
        if entry is None or entry.obstacle is Obstacle.BROKEN_LINK:
            listing.unseen.append("")  # It may have been a folder, and the common parent another.
    skipped = sorted(item for item in listing.skipped.items() if item[0] not in listing.files)
    return listing._replace(
        files={path: listing.files[path] for path in sorted(listing.files)}, skipped=dict(skipped)
    )


def common_parent(inputs: Iterable[tuple[Input, bool]]) -> str:
    """Return the address of the folder that holds all `inputs`, or `""` across drives or stores.

    Each input comes with whether it is a folder.
    """
    folders = (
        found.address.rstrip("/") if is_folder else found.address.rpartition("/")[0]
        for found, is_folder in inputs
    )
    shared = []
    for parts in zip(*(folder.split("/") for folder in folders), strict=False):
        if len(set(parts)) > 1:
            break
        shared.append(f"{parts[0]}/")
    return "".join(shared)


def _from_inside(folder: str, pattern: str) -> list[str]:
    """Return `pattern` and, if it starts with `folder` as a shell writes it, the rest too."""
    sign, body = ("!", pattern[1:]) if pattern.startswith("!") else ("", pattern)
    starts = [start for start in ("./", f"{folder.rstrip('/')}/") if body.startswith(start)]
    rest = body.removeprefix(starts[-1]) if starts else ""
    return [pattern, f"{sign}/{rest}"] if rest else [pattern]


def _included(
    entries: Iterable[Entry], folder: Input, location: str, storage: Storage, walk: Walk
) -> Iterable[Entry]:
    if not walk.include:
        return entries
    matches = storage.matcher([p for given in walk.include for p in _from_inside(location, given)])
    start = len(folder.address.rstrip("/")) + 1
    return (entry for entry in entries if matches(entry.address[start:]))


def _take_or_skip(entries: Iterable[Entry], storage: Storage, walk: Walk, listing: Listing) -> None:
    suffixes = walk.readers.suffixes_for(walk.options)
    for entry in entries:
        path, obstacle = _path(entry.address, listing.root), entry.obstacle
        if obstacle is None and (known := walk.taken.get(path)) and known.version == entry.version:
            listing.files[path] = entry
            continue
        is_known = path[path.rfind(".") :].lower() in suffixes
        obstacle = obstacle or _obstacle_in(
            storage.input(entry.address), entry, walk, is_known=is_known
        )
        if obstacle in (Obstacle.UNREADABLE, Obstacle.BROKEN_LINK):
            listing.unseen.append("" if path == "." else f"{path}/")
        if obstacle in (None, Obstacle.UNREADABLE) or (
            obstacle is Obstacle.BROKEN_LINK and is_known
        ):
            listing.files[path] = entry
        else:
            listing.skipped[path] = str(obstacle)


def _obstacle_in(file: Input, entry: Entry, walk: Walk, *, is_known: bool) -> Obstacle | None:
    """Return why not to take a file. One that cannot be opened is taken, and fails by name."""
    name = entry.address.rpartition("/")[2]
    formats = walk.readers.formats_of(name)
    if formats and not is_known:
        return Obstacle.PICTURE
    if not entry.size:
        return Obstacle.EMPTY
    if any(row.is_binary for row in formats) or (head := file.head(SEARCHED_BYTES)) is None:
        return None
    if len(head) == entry.size and not head.removeprefix(BOM_UTF8).strip():
        return Obstacle.BLANK
    if holds_credentials(name, head):
        return Obstacle.CREDENTIALS
    try:
        if not is_known:
            walk.readers.decode(head[:_DECODED_BYTES], None)
    except InputError:
        return Obstacle.BINARY
    return None


def _without_output(entries: list[Entry], storage: Storage) -> Iterable[Entry]:
    ours: set[str] = set()
    for entry in entries:
        if entry.obstacle is None and entry.address.endswith(_OUR_NAMES):
            from ..output.ownership import is_signed, owned_files

            folder, _, name = entry.address.rpartition("/")
            files = storage.reader(folder or "/")
            if is_signed(files, name):
                names = owned_files(files) if name == INDEX else {name}
                ours.update(f"{folder}/{name}" for name in names)
    return (entry for entry in entries if entry.address not in ours) if ours else entries


def _path(address: str, root: str) -> str:
    if not root:
        address = address.replace("://", "/", 1).replace(":/", "/", 1).lstrip("/")
    return citable(address[len(root) :]) or "."
