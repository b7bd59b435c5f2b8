"""`manifest.json`: what became of each input of a batch."""

from collections.abc import Iterator, Sequence

from attrs import asdict, field, frozen

from ...domain.base.errors import OutputError
from ...domain.base.version import SCHEMA_VERSION
from ..ports import FileReader
from .index import GENERATOR
from .json_text import json_tables
from .names import MANIFEST
from .ownership import is_signed
from .records import parse_record


@frozen
class ManifestEntry:
    """What became of one input."""

    source: str
    """The input's path from the inputs' common parent."""
    status: str
    """`ok`, `unchanged` or `failed`."""
    output: str | None = None
    """The folder of its chunks, beside the manifest. If it failed, of its last good ones."""
    error: str | None = None


@frozen
class AbsentInput:
    """A file that was not chunked in this run."""

    source: str
    reason: str
    output: str | None = None
    """The folder that still holds its chunks from an earlier run."""
    still_loads: bool = False
    """Whether those chunks still count as part of the batch."""


@frozen(kw_only=True)
class Manifest:
    """What `manifest.json` says. Each list is in order of source."""

    schema_version: str = SCHEMA_VERSION
    generator: str = GENERATOR
    files: Sequence[ManifestEntry] = field(repr=False)
    skipped: Sequence[AbsentInput] = field(factory=list, repr=False)
    """What a walk passed over."""
    removed: Sequence[AbsentInput] = field(factory=list, repr=False)
    """Earlier inputs that are gone."""


def manifest_text(manifest: Manifest) -> Iterator[str]:
    """Yield the text of `manifest.json` in pieces."""
    head = {"schema_version": manifest.schema_version, "generator": manifest.generator}
    lists = {
        "files": [asdict(entry) for entry in manifest.files],
        "skipped": [asdict(entry) for entry in manifest.skipped],
        "removed": [asdict(entry) for entry in manifest.removed],
    }
    return json_tables(head, lists)


def read_manifest(files: FileReader) -> Manifest | None:
    """The folder's manifest, if it has one of ours. `OutputError` if that is damaged."""
    if not is_signed(files, MANIFEST):
        return None
    try:
        return parse_record(files.read(MANIFEST), MANIFEST, Manifest)
    except OutputError as error:
        raise OutputError(f"{files.location}: {error}") from None
