"""What became of the inputs of earlier runs that are not inputs of this one."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress

from attrs import evolve

from ....domain.base.errors import OutputError
from ...inputs.listing import Listing
from ...output.manifest import AbsentInput, Manifest, ManifestEntry, manifest_text, read_manifest
from ...output.names import INDEX, MANIFEST, REPORT
from ...output.ownership import is_signed, owned_files
from ...ports import FileReader, FileWriter, Obstacle, Step, Storage
from ..writing import remove_output

_BEGUN = ".chunkfit.begun"
_GONE = "it is gone"
_PRUNED = "it is gone, and its output was removed"
_NOT_NAMED = "it was an input of an earlier run, but not of this one"
# A file that is half saved, or was saved to a full disk, has no bytes or is no text.
_STILL_LOADS = (_NOT_NAMED, Obstacle.EMPTY, Obstacle.BINARY)
_UNWANTED = (Obstacle.BLANK, Obstacle.CREDENTIALS, Obstacle.IGNORED, Obstacle.OUTSIDE)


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
        writer.stage(_BEGUN, [json.dumps({**earlier, **names})])
        writer.commit([Step(publish=[_BEGUN])])


def write_manifest(writer: FileWriter, manifest: Manifest) -> None:
    """Write `manifest`, and remove the note that a run has begun."""
    writer.stage(MANIFEST, manifest_text(manifest))
    writer.commit([Step(publish=[MANIFEST]), Step(remove=[_BEGUN])])


def holds_batch(files: FileReader) -> bool:
    """Whether a folder has the output of a batch, or of one that was cut short."""
    return is_signed(files, MANIFEST) or files.head(_BEGUN, 1) is not None


def last_good(files: FileReader, folder: str) -> str | None:
    """Return `folder`, if it holds finished output."""
    return folder if is_signed(files, f"{folder}/{INDEX}") else None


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
    """Return the manifest of a run's `entries`, with what became of the `earlier` inputs.

    An input counts as gone only where the walk could see that it is.
    """
    skipped = {entry.source: entry for entry in listing.absent()}
    removed = []
    for path, folder in _left_behind(listing, earlier, storage, files):
        if path.startswith(tuple(listing.unseen)):
            error = f"{path} could not be reached, so its earlier output stays."
            entries.append(ManifestEntry(path, "failed", last_good(files, folder), error))
        elif storage.input(listing.root + path).entry() is None:
            removed.append(AbsentInput(path, _GONE, folder))
        else:
            reason = listing.why_skipped(path) or _NOT_NAMED
            loads = reason in _STILL_LOADS and last_good(files, folder) is not None
            skipped[path] = AbsentInput(path, reason, folder, loads)
    return Manifest(
        files=sorted(entries, key=lambda entry: entry.source),
        skipped=[skipped[path] for path in sorted(skipped)],
        removed=removed,
    )


def pruned(manifest: Manifest, storage: Storage, files: FileReader, *, flush: bool) -> Manifest:
    """Remove our own output of the inputs that are gone, or that a walk must not take."""
    unwanted = {entry for entry in manifest.skipped if entry.output and entry.reason in _UNWANTED}
    for entry in (*manifest.removed, *unwanted):
        location = files.inside(entry.output or entry.source)
        writer = storage.writer(location, flush)
        with writer.turn():
            remove_output(storage.reader(location), writer)
    return evolve(
        manifest,
        skipped=[evolve(e, output=None) if e in unwanted else e for e in manifest.skipped],
        removed=[AbsentInput(entry.source, _PRUNED) for entry in manifest.removed],
    )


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
