"""A chunk: text that fits, and what is needed to cite it."""

from collections.abc import Sequence
from hashlib import sha1, sha256
from typing import Any

from attrs import field, fields, frozen

from ..base.wording import numbered
from .budget import utf8
from .clock import cited_times
from .document import Box, ContentType
from .transcript import Segment

# Ids are stored in people's databases, so this never changes.
_ID_NAMESPACE = bytes.fromhex("6c1f0e7a52b84d1c9a3e5b7d20c4f981")


def text_hash(text: str) -> str:
    """The SHA-256 of `text` in UTF-8, in hex."""
    return sha256(utf8(text)).hexdigest()


class ChunkIds:
    """Gives the chunks of one input their ids, in order."""

    def __init__(self, path: str | None) -> None:
        self.path = path
        self._seen: dict[str, int] = {}

    def next(self, content_hash: str) -> str:
        """The id for the next chunk, given the hash of its `context + text`.

        It is a version 5 UUID of the path, that hash, and how many chunks had the hash before.
        """
        repeats = self._seen[content_hash] = self._seen.get(content_hash, -1) + 1
        name = utf8(f"{self.path or ''}\0{content_hash}\0{repeats}")
        # The uuid module takes four times as long, which shows at a chunk per paragraph.
        x = sha1(_ID_NAMESPACE + name, usedforsecurity=False).hexdigest()
        return f"{x[:8]}-{x[8:12]}-5{x[13:16]}-{'89ab'[int(x[16], 16) % 4]}{x[17:20]}-{x[20:32]}"


@frozen
class Chunk:
    """A piece of a document or transcript.

    For a document, `source_text[start:end] == text`. For a transcript, `text` is what its layout
    writes, and offsets and lines refer to the speech alone, one segment a line.
    """

    text: str
    start: int
    end: int
    line_range: tuple[int, int]
    """The first and last line, from 1."""
    context: str
    """What goes in front of `text` when it is embedded. It ends with its own separator."""
    tokens: int
    """The size of the final text, with context and envelope, in the target's tokenizer."""
    chunk_index: int
    chunk_hash: str
    heading_path: list[str] = field(hash=False)
    page_numbers: list[int] = field(hash=False)
    content_type: str = ContentType.NARRATIVE.value
    id: str = field(default="", kw_only=True, eq=False)
    """A UUID that is unique in a run, and changes only with `path` or `context + text`."""
    path: str | None = field(default=None, kw_only=True, eq=False)
    """The input's path from the inputs' common parent. `None` for text that came from no file."""
    boxes: Sequence[Box] = field(default=(), kw_only=True, hash=False, repr=False)
    """Where the text is printed in a PDF, if that was asked for."""
    title: str | None = field(default=None, kw_only=True, eq=False, repr=False)
    """The document's title, if it has one."""
    warnings: Sequence[str] = field(default=(), kw_only=True, eq=False, repr=False)
    """The file's warnings that concern this text, such as that its page is garbled."""

    @property
    def citation(self) -> str:
        """The file and the place in it, such as `manual.pdf pages 3-4`. `read` takes that."""
        return f"{self.path or ''} {self._place}".lstrip()

    def to_dict(self) -> dict[str, Any]:
        """Return its line in the `jsonl` layout, as plain values."""
        record: dict[str, Any] = {"source": self.path and self.path.rpartition("/")[2]}
        record |= {name: _plain(getattr(self, name)) for name in self._stored_fields}
        return record | ({"boxes": [box._asdict() for box in self.boxes]} if self.boxes else {})

    @property
    def _place(self) -> str:
        if self.page_numbers:
            return numbered("page", self.page_numbers)
        return numbered("line", self.line_range)

    @property
    def _stored_fields(self) -> Sequence[str]:
        return _STORED_FIELDS

    @property
    def start_ms(self) -> int | None:
        """When its speech starts. `None` for a document."""
        return None

    @property
    def end_ms(self) -> int | None:
        """When its speech ends. `None` for a document."""
        return None

    @property
    def speakers(self) -> list[str]:
        """Who speaks in it. Nobody in a document."""
        return []


_STORED_FIELDS = tuple(each.name for each in fields(Chunk) if each.name != "boxes")


def _plain(value: object) -> object:
    return list(value) if isinstance(value, list | tuple) else value


# Before attrs 25.4, `kw_only` on the class would take in the inherited fields too.
@frozen
class TranscriptChunk(Chunk):
    """A chunk of a transcript, with its segments, times and speakers."""

    segments: Sequence[Segment] = field(kw_only=True, hash=False, repr=False)
    segment_range: tuple[int, int] = field(kw_only=True)
    segment_offset: int = field(kw_only=True)
    """How many characters of the first segment earlier chunks hold."""
    start_ms: int | None = field(kw_only=True)
    end_ms: int | None = field(kw_only=True)
    speakers: list[str] = field(kw_only=True, hash=False)

    @property
    def _place(self) -> str:
        if self.start_ms is None or self.end_ms is None:
            return numbered("turn", self.segment_range)
        return cited_times(self.start_ms, self.end_ms)

    @property
    def _stored_fields(self) -> Sequence[str]:
        return (*_STORED_FIELDS, "start_ms", "end_ms", "speakers")
