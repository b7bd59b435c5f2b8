"""What became of the inputs of earlier runs that are not inputs of this one."""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from attrs import evolve

from ....domain.base.errors import OutputError
from ...inputs.listing import Listing
from ...output.manifest import AbsentInput, Manifest, ManifestEntry, manifest_text, read_manifest
from ...output.names import INDEX, MANIFEST, REPORT
from ...output.ownership import is_signed, owned_files
from ...output.stored import StoredOutput
from ...ports import FileReader, FileWriter, Step, Storage
from ..writing import remove_output, replace_file

_BEGUN = ".chunkfit.begun"
_GONE = "it is gone"
_PRUNED = "it is gone, and its output was removed"
_NOT_NAMED = "it was an input of an earlier run, but not of this one"


def earlier_outputs(files: FileReader) -> dict[str, str]:
    """The folder of each input that the last manifest knew, or that a run began and did not end."""
    known: dict[str, str] = {}
    with suppress(OutputError, ValueError, AttributeError):
        known = {path: str(folder) for path, folder in json.loads(files.read(_BEGUN)).items()}
    with suppress(OutputError):  # A damaged manifest is replaced.
        if manifest := read_manifest(files):
            absent = (*manifest.skipped, *manifest.removed)
            known |= {entry.source: entry.output for entry in absent if entry.output}
            return (
                {entry.source: entry.source for entry in manifest.files}
                | known
                | {entry.source: entry.output for entry in manifest.files if entry.output}
            )
    return known


def note_begun(writer: FileWriter, earlier: Mapping[str, str], names: Mapping[str, str]) -> None:
    """Record the folders that a run may write, so that they are known if it is cut short."""
    if not names.items() <= earlier.items():
        replace_file(writer, _BEGUN, [json.dumps({**earlier, **names})])


def write_manifest(writer: FileWriter, manifest: Manifest) -> None:
    """End a run."""
    with writer.turn():
        writer.stage(MANIFEST, manifest_text(manifest))
        writer.commit([Step(publish=[MANIFEST]), Step(remove=[_BEGUN])])


def holds_batch(files: FileReader) -> bool:
    """Whether a folder has the output of a batch, or of one that was cut short."""
    return is_signed(files, MANIFEST) or files.head(_BEGUN, 1) is not None


def is_superseded(files: FileReader, listing: Listing, *, prune: bool) -> bool:
    """Whether the folder holds one file's own output, from before its inputs grew to a batch."""
    with suppress(OutputError):
        source = StoredOutput(files).index.source if is_signed(files, INDEX) else None
        names = (path.rpartition("/")[2] for path in listing.files)
        return source is not None and (prune or source.file in names)
    return False


def output_names(listing: Listing, earlier: Mapping[str, str]) -> dict[str, str]:
    """A folder for each input. Names that differ only in case are one folder on some disks."""
    kept = (folder for path, folder in earlier.items() if path not in listing.files)
    taken = {MANIFEST, INDEX, REPORT, *map(str.casefold, kept)}
    names = {}
    for path in sorted(listing.files, key=lambda path: path not in earlier):  # They keep theirs.
        name = earlier[path] if earlier.get(path, "").rstrip("~") == path else path
        while name.casefold() in taken:
            name += "~"
        taken.add(name.casefold())
        names[path] = name
    return names


def with_history(
    entries: list[ManifestEntry],
    listing: Listing,
    earlier: Mapping[str, str],
    storage: Storage,
    files: FileReader,
) -> Manifest:
    """The manifest of a run. An input counts as gone only where the walk could see that it is."""
    skipped = {entry.source: entry for entry in listing.absent()}
    removed = []
    left_behind = dict(_left_behind(listing, earlier, storage, files))
    roots = [listing.root, *_earlier_roots(listing, left_behind)]
    for path, folder in left_behind.items():
        if path.startswith(tuple(listing.unseen)):
            error = f"{path} could not be reached, so its earlier output stays."
            entries.append(ManifestEntry(path, "failed", folder, error))
        elif all(storage.input(root + path).entry() is None for root in roots):
            removed.append(AbsentInput(path, _GONE, folder))
        else:
            skipped[path] = AbsentInput(path, listing.why_skipped(path) or _NOT_NAMED, folder)
    return Manifest(
        files=sorted(entries, key=lambda entry: entry.source),
        skipped=[skipped[path] for path in sorted(skipped)],
        removed=removed,
    )


def pruned(manifest: Manifest, storage: Storage, files: FileReader, *, flush: bool) -> Manifest:
    """Remove our own output of the inputs that are gone."""
    for entry in manifest.removed:
        location = files.inside(entry.output or entry.source)
        remove_output(storage.reader(location), storage.writer(location, flush))
    return evolve(manifest, removed=[AbsentInput(e.source, _PRUNED) for e in manifest.removed])


def _left_behind(
    listing: Listing, earlier: Mapping[str, str], storage: Storage, files: FileReader
) -> Iterator[tuple[str, str]]:
    for path, folder in sorted(earlier.items()):
        if path not in listing.files and _holds_output(folder, storage, files):
            yield path, folder


def _holds_output(folder: str, storage: Storage, files: FileReader) -> bool:
    """Whether `folder` has files of ours, be they only what a stopped run left."""
    with suppress(OutputError):  # It leads out of the output.
        location = files.inside(folder)
        owned = owned_files(storage.reader(location))
        return bool(owned) or not storage.writer(location, False).is_idle()
    return False


def _earlier_roots(listing: Listing, left_behind: Collection[str]) -> Iterator[str]:
    """With fewer inputs, the common parent moves down: what was `hr/a.md` is now `a.md`."""
    folders = listing.root.split("/")
    for depth in range(1, len(folders) - 1):
        way_down = "/".join(folders[depth:])
        if any(path.startswith(way_down) for path in left_behind):
            yield listing.root.removesuffix(way_down)
