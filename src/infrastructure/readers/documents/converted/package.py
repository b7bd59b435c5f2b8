"""The one guard for zip packages: Word, PowerPoint, Excel, OpenDocument and EPUB."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import IO, NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers.expat import ExpatError

from .....domain.base.errors import InputError
from .....domain.model.document import Document
from .....domain.reading.content.ledger import Ledger
from .....domain.reading.content.parts import Part
from ...input_file import InputFile
from ...refusals import EMPTY, damaged, encrypted
from ...signatures import refusal
from .metadata import described
from .xml import attribute, each_element, resolve_alternatives, with_local_names, without_entities

_PROPERTIES = "docProps/core.xml"
# By the kind of link. A slide or a sheet that is missing is named by its reader.
_HOLDING_TEXT = {
    **{kind: f"a {kind}" for kind in ("header", "footer", "chart", "drawing")},
    **{kind: kind for kind in ("footnotes", "endnotes", "comments", "numbering", "styles")},
    "chartEx": "a chart",
    "diagramData": "a diagram",
    "threadedComment": "comments",
    "notesSlide": "a slide's notes",
    "sharedStrings": "the texts of cells",
    **dict.fromkeys(["aFChunk", "oleObject"], "an embedded file"),
}
_ENCRYPTED_FLAG = 0x1
# Other methods cannot be unpacked a block at a time, and no office program writes them.
_COMPRESSIONS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_BLOCK_BYTES = 1 << 20
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError),
    *(ValueError, LookupError, ParseError, ExpatError),
)


class Link(NamedTuple):
    """A relationship of an Office part."""

    kind: str
    """The last word of its type, such as `header`."""
    target: str
    """A part's name, or an address outside the package, which is never followed."""
    is_external: bool


class Package:
    """The parts of a zip archive that is within the limits."""

    def __init__(self, archive: zipfile.ZipFile, file: InputFile) -> None:
        self.file = file
        self._archive = archive
        self._lacking: set[str] = set()
        self._notices_for_old_programs: dict[str, str] = {}
        # Office does not tell cases apart in names, and some writers use backslashes.
        self._members = {m.filename.replace("\\", "/").lower(): m for m in archive.infolist()}

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    @property
    def names(self) -> list[str]:
        """The names of all parts, in lower case."""
        return list(self._members)

    def stream(self, name: str) -> IO[bytes]:
        """A part, to be read once from start to end."""
        return self._archive.open(self._members[name.lower()])

    def read(self, name: str) -> bytes:
        """A part. One that is used many times counts against the limit each time."""
        member = self._members[name.lower()]
        self.file.spend(member.file_size)
        return self._archive.read(member)

    def xml(self, name: str) -> Element:
        """A part's tree, with no namespaces in its tags and no alternatives."""
        root = with_local_names(fromstring(without_entities(self.read(name))))
        if next(root.iter("AlternateContent"), None) is not None:
            self._notices_for_old_programs[name] = " ".join(resolve_alternatives(root))
        return root

    def each(
        self, name: str, tags: Collection[str], around: Collection[str] = ()
    ) -> Iterator[Element]:
        """The elements of a part one at a time, as `each_element` gives them."""
        return each_element(self.read(name), tags, around)

    def links(self, name: str) -> dict[str, Link]:
        """The relationships of a part by id, or with `""` those of the package."""
        folder, base = posixpath.split(name)
        listing = posixpath.join(folder, "_rels", f"{base}.rels")
        links = {}
        for entry in self.xml(listing) if listing in self else ():
            target, is_external = entry.get("Target", ""), entry.get("TargetMode") == "External"
            target = target if is_external else resolve(name, target)
            kind = entry.get("Type", "").rpartition("/")[2]
            if is_external or target in self:
                links[entry.get("Id", "")] = Link(kind, target, is_external)
            elif kind in _HOLDING_TEXT:
                self._lacking.add(_HOLDING_TEXT[kind])
        return links

    def main_part(self, usual: str) -> str:
        """The part that an Office package opens with."""
        return next(iter(targets(self.links(""), "officeDocument")), usual)

    def document(
        self, parts: Sequence[Part], format: str, ledger: Ledger, properties: str | None = None
    ) -> Document:
        """The document of `parts`, as the part `properties` describes it.

        It has a warning for each kind of part that was named meanwhile, and is not there.
        """
        ledger.drop("notes_for_old_programs", " ".join(self._notices_for_old_programs.values()))
        for what in sorted(self._lacking):
            ledger.warn(f"names {what} that the file does not hold", is_loss=True)
        name = properties or next(iter(targets(self.links(""), "core-properties")), _PROPERTIES)
        stated: dict[str, str] = {}
        for element in self.xml(name).iter() if name in self else ():
            stated.setdefault(element.tag, element.text or "")
        return described(ledger.close(parts, format), stated)


def resolve(part: str, reference: str) -> str:
    """The name of the part that `part` refers to."""
    path = posixpath.join("/", posixpath.dirname(part), unquote(reference.partition("#")[0]))
    return posixpath.normpath(path).lstrip("/")


def targets(links: dict[str, Link], kind: str) -> list[str]:
    """The parts that `links` of one kind lead to."""
    return [link.target for link in links.values() if link.kind == kind and not link.is_external]


def linked_part(links: dict[str, Link], element: Element, name: str = "id") -> str | None:
    """The part that an attribute of `element` leads to."""
    key = next((value for key, value in element.items() if key.endswith(f"}}{name}")), None)
    link = links.get(key or attribute(element, name))
    return link.target if link and not link.is_external else None


@contextmanager
def open_package(file: InputFile, kind: str) -> Iterator[Package]:
    """The package in `file`. Any damage that is met while it is open becomes one clear error."""
    if not file.data:
        raise InputError(EMPTY)
    if file.kind in ("zip", "ole"):
        raise refusal(file.kind)
    with refusing_damage(kind):
        yield Package(file.once(_admitted, kind), file)


@contextmanager
def refusing_damage(kind: str) -> Iterator[None]:
    """Turn any damage that is met in an archive or its XML into one clear error."""
    try:
        yield
    except RecursionError:
        raise InputError(
            "nests its content too deeply to be read. Save it as text.", "too_large"
        ) from None
    except _DAMAGE:  # The message may quote the document.
        raise damaged(kind) from None


def _admitted(file: InputFile, kind: str) -> zipfile.ZipFile:
    """The archive in `file`, unless it cannot be unpacked within the limit. It needs no closing."""
    archive = zipfile.ZipFile(io.BytesIO(file.data))
    members = archive.infolist()
    if any(member.flag_bits & _ENCRYPTED_FLAG for member in members):
        raise encrypted()
    if any(member.compress_type not in _COMPRESSIONS for member in members):
        raise damaged(kind)
    file.require_room(sum(member.file_size for member in members))
    _check_true_size(archive, file)
    return archive


def _check_true_size(archive: zipfile.ZipFile, file: InputFile) -> None:
    """Count the bytes that really come out, since an archive can understate them."""
    total = 0
    for member in archive.infolist():
        unbounded = copy(member)
        # zipfile stops at the declared size.
        unbounded.file_size = file.options.max_input_bytes + 2 * _BLOCK_BYTES
        with archive.open(unbounded) as stream:
            while block := stream.read(_BLOCK_BYTES):
                total += len(block)
                file.require_room(total)
