"""Which files some inputs stand for, and what a walk passes over."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from .output.manifest import AbsentInput
from .output.names import INDEX, MANIFEST, REPORT
from .output.ownership import is_signed, owned_files
from .ports import Entry, Obstacle, Storage
from .sources import citable

UNSUPPORTED = "its type is not one that chunkfit reads"
_OUR_NAMES = (f"/{INDEX}", f"/{MANIFEST}", f"/{REPORT}")


class Listing(NamedTuple):
    """All by their paths from the inputs' common parent, in order."""

    root: str
    """The address of that parent, with its last `/`."""
    files: dict[str, Entry]
    """To be read. One that is missing or unreadable is here too, so that it fails by name."""
    skipped: dict[str, str]
    """With the reason."""
    unseen: list[str]
    """How the paths start of files that may be there, though the walk could not see them."""

    def absent(self) -> list[AbsentInput]:
        """What was skipped, as a manifest lists it."""
        return [AbsentInput(path, reason) for path, reason in self.skipped.items()]


def list_inputs(
    locations: Sequence[str], storage: Storage, suffixes: Collection[str], avoid: str | None = None
) -> Listing:
    """The files that are named, and those in named folders that have one of `suffixes`."""
    inputs = [(found, found.is_folder()) for found in map(storage.input, locations)]
    root = _common_parent(
        found.address.rstrip("/") if is_folder else found.address.rpartition("/")[0]
        for found, is_folder in inputs
    )
    listing = Listing(root, {}, {}, [])
    for found, is_folder in inputs:
        if is_folder:
            entries = list(found.walk(avoid))
            _sort_out(_without_output(entries, storage), suffixes, listing)
            if not entries:  # A share that is not mounted looks like this.
                path = _path(found.address.rstrip("/"), root)
                listing.unseen.append("" if path == "." else f"{path}/")
            continue
        entry = found.entry()
        listing.files[_path(found.address, root)] = entry or Entry(found.address)
        if entry is None or entry.obstacle is Obstacle.BROKEN_LINK:
            listing.unseen.append("")  # It may have been a folder, and the common parent another.
    skipped = sorted(item for item in listing.skipped.items() if item[0] not in listing.files)
    return listing._replace(files=dict(sorted(listing.files.items())), skipped=dict(skipped))


def _sort_out(entries: Iterable[Entry], suffixes: Collection[str], listing: Listing) -> None:
    for entry in entries:
        path, obstacle = _path(entry.address, listing.root), entry.obstacle
        is_known = path[path.rfind(".") :].lower() in suffixes
        if obstacle is None and is_known:
            listing.files[path] = entry
            continue
        if obstacle in (Obstacle.UNREADABLE, Obstacle.BROKEN_LINK):
            listing.unseen.append("" if path == "." else f"{path}/")
        if obstacle is Obstacle.UNREADABLE or (obstacle is Obstacle.BROKEN_LINK and is_known):
            listing.files[path] = entry
        else:
            listing.skipped[path] = str(obstacle or UNSUPPORTED)


def _without_output(entries: list[Entry], storage: Storage) -> Iterable[Entry]:
    ours: set[str] = set()
    for entry in entries:
        if entry.obstacle is None and entry.address.endswith(_OUR_NAMES):
            folder, _, name = entry.address.rpartition("/")
            files = storage.reader(folder or "/")
            if is_signed(files, name):
                names = owned_files(files) if name == INDEX else {name}
                ours.update(f"{folder}/{name}" for name in names)
    return (entry for entry in entries if entry.address not in ours) if ours else entries


def _common_parent(folders: Iterable[str]) -> str:
    """Empty for folders on two drives, or on disk and in a bucket."""
    shared = []
    for parts in zip(*(folder.split("/") for folder in folders), strict=False):
        if len(set(parts)) > 1:
            break
        shared.append(f"{parts[0]}/")
    return "".join(shared)


def _path(address: str, root: str) -> str:
    if not root:
        address = address.replace("://", "/", 1).replace(":/", "/", 1).lstrip("/")
    return citable(address[len(root) :]) or "."
