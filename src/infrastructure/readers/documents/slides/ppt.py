"""PowerPoint 97 to 2003, as [MS-PPT] describes it."""

from collections.abc import Iterator
from struct import unpack_from
from typing import NamedTuple

from .....domain.model.document import Document
from .....domain.reading.content.conservation import Evidence
from .....domain.reading.content.ledger import Ledger
from .....domain.reading.content.parts import Cell, Part, Table, text_of
from ...input_file import InputFile
from ...refusals import encrypted
from ..converted.compound import open_compound, second_reading, summarised
from .arrangement import Placement, SlideShape, in_reading_order
from .ppt_text import StoredText, first_size, paragraphs
from .slide import Deck

_SLIDE_ATOM, _SLIDE_ENTRY, _OBJECT = 1007, 1011, 3009
_TEXT_REFERENCE, _TEXT_HEADER, _WIDE_TEXT, _TEXT_STYLE, _NARROW_TEXT = 3998, 3999, 4000, 4001, 4008
_SLIDE_LIST = 4080
_SLIDE_SHOW, _IS_HIDDEN = 1017, 0x4_0000
_GROUP, _SHAPE, _TEXT_BOX, _ANCHOR, _MORE_OPTIONS = 0xF003, 0xF004, 0xF00D, 0xF00F, 0xF122
_ANCHOR_ON_SLIDE, _IS_TABLE = 0xF010, 0x39F
_FIELDS = (4056, 4087, 4088, 4089, 4090)
_TITLES, _BODIES = (0, 6), (1, 7, 8)
_ENCRYPTED_TOKEN = 0xF3D1C4DF
# Neighbouring cells share an edge, give or take some rounding.
_SLACK = 8


class _Record(NamedTuple):
    kind: int
    instance: int
    is_container: bool
    data: memoryview

    def children(self, kind: int | None = None) -> list["_Record"]:
        found = _records(self.data) if self.is_container else ()
        return [record for record in found if kind in (None, record.kind)]

    def below(self, kind: int) -> Iterator["_Record"]:
        for child in self.children():
            yield from [child] if child.kind == kind else child.below(kind)

    def number(self, offset: int = 0) -> int:
        return int(unpack_from("<I", self.data, offset)[0])


def read(file: InputFile) -> Document:
    """The file as a presentation."""
    with open_compound(file, "PPT") as stream:
        data = memoryview(stream("PowerPoint Document"))
        token, last_edit = unpack_from("<II", stream("Current User"), 12)
        if token == _ENCRYPTED_TOKEN:
            raise encrypted()
        root, objects = _live_objects(data, last_edit)
        lists = {entry.instance: _entries(entry) for entry in root.children(_SLIDE_LIST)}
        notes = {entry.number(12): (entry, texts) for entry, texts in lists.get(2, [])}
        ledger = Ledger()
        deck = Deck(ledger)
        for entry, texts in lists.get(0, []):
            record = objects.pop(entry.number())
            slide = _PptSlide(texts, deck, ledger)
            body, said = slide.shapes(record), []
            if page := notes.pop(record.children(_SLIDE_ATOM)[0].number(16), None):
                said = in_reading_order(
                    _PptSlide(page[1], deck, ledger).shapes(objects.pop(page[0].number()))
                )
            is_hidden = any(each.number(8) & _IS_HIDDEN for each in record.children(_SLIDE_SHOW))
            deck.add(slide.title, body, said, is_hidden=is_hidden)
    return summarised(ledger.close(deck.parts, "ppt"), file)


def own_text(file: InputFile) -> Evidence:
    """The text as another program reads it."""
    return second_reading(file, "ppt")


def _records(data: memoryview) -> Iterator[_Record]:
    position = 0
    while position + 8 <= len(data):
        version, kind, size = unpack_from("<HHI", data, position)
        position += 8 + size
        yield _Record(kind, version >> 4, version & 0xF == 0xF, data[position - size : position])


def _live_objects(data: memoryview, offset: int) -> tuple[_Record, dict[int, _Record]]:
    """The document and all objects by id. A quick save leaves earlier versions in the file."""
    objects: dict[int, _Record] = {}
    root_id = next(_records(data[offset:])).number(16)
    while offset:
        edit = next(_records(data[offset:]))
        directory, position = next(_records(data[edit.number(12) :])), 0
        while position < len(directory.data):
            count, first = divmod(directory.number(position), 1 << 20)
            for step in range(count):
                start = directory.number(position + 4 + 4 * step)
                if record := next(_records(data[start:]), None):
                    objects.setdefault(first + step, record)
            position += 4 + 4 * count
        offset = edit.number(8) if edit.number(8) < offset else 0
    return objects[root_id], objects


def _entries(listing: _Record) -> list[tuple[_Record, list[StoredText]]]:
    """Each slide of a list, with the texts of its placeholders."""
    groups: list[list[_Record]] = []
    for record in listing.children():
        if record.kind == _SLIDE_ENTRY:
            groups.append([])
        groups[-1].append(record)
    return [(group[0], _texts(group)) for group in groups]


def _texts(records: list[_Record]) -> list[StoredText]:
    texts: list[StoredText] = []
    for record in records:
        if record.kind == _TEXT_HEADER:
            texts.append(StoredText(record.number()))
        elif record.kind in (_WIDE_TEXT, _NARROW_TEXT):
            encoding = "utf-16-le" if record.kind == _WIDE_TEXT else "latin-1"
            texts[-1] = texts[-1]._replace(text=str(record.data, encoding, "replace"))
        elif record.kind == _TEXT_STYLE:
            texts[-1] = texts[-1]._replace(style=bytes(record.data))
        elif record.kind in _FIELDS and texts[-1].text.strip() == "*":
            texts[-1] = texts[-1]._replace(is_field=True)
    return texts


class _PptSlide:
    def __init__(self, listed: list[StoredText], deck: Deck, ledger: Ledger) -> None:
        self._listed = dict(enumerate(listed))
        self._deck = deck
        self._ledger = ledger
        self.title = ""

    def shapes(self, record: _Record) -> list[SlideShape]:
        shapes = [shape for group in record.below(_GROUP) for shape in self._members(group)]
        if any(record.below(_OBJECT)):
            self._ledger.warn(f"an object on slide {self._deck.count + 1} was not read")
        return shapes + [self._text(text) for text in self._listed.values()]

    def _members(self, group: _Record) -> Iterator[SlideShape]:
        for member in group.children():
            if member.kind == _SHAPE:
                yield self._shape(member)
            elif member.kind == _GROUP and (inner := member.children()):
                is_table = any(map(_marks_a_table, inner[0].children(_MORE_OPTIONS)))
                parts = (
                    [self._table(inner[1:])]
                    if is_table
                    else in_reading_order([*self._members(member)])
                )
                yield SlideShape(parts, _frame(inner[0]))

    def _shape(self, shape: _Record) -> SlideShape:
        texts = []
        for box in shape.children(_TEXT_BOX):
            wanted = (reference.number() for reference in box.children(_TEXT_REFERENCE))
            texts += [self._listed.pop(index) for index in wanted if index in self._listed]
            texts += _texts(box.children())
        read = [self._text(text) for text in texts]
        parts = [part for each in read for part in each.parts]
        frame = None if any(text.is_field for text in texts) else _frame(shape)
        return SlideShape(parts, frame, read[0].size if read else 0)

    def _text(self, text: StoredText) -> SlideShape:
        parts: list[Part] = [*paragraphs(text, is_list=text.kind in _BODIES)]
        if text.is_field:
            return SlideShape(self._deck.footer(parts, is_number=True))
        if text.kind in _TITLES and not self.title:
            self.title = text_of(parts, " ")
            return SlideShape([])
        return SlideShape(parts, size=first_size(text))

    def _table(self, shapes: list[_Record]) -> Table:
        """A table is a group of boxes, whose places give its rows and columns."""
        boxes = sorted(
            (top, left, right, bottom, text)
            for shape in shapes
            for anchor in shape.children(_ANCHOR)
            for left, top, right, bottom in [unpack_from("<4i", anchor.data)]
            if (text := text_of(self._shape(shape).parts))
        )
        rows: dict[int, list[Cell]] = {top: [] for top, *_ in boxes}
        for top, left, right, bottom, text in boxes:
            height = sum(top <= other < bottom - _SLACK for other in rows)
            rows[top].append(Cell(text, left, max(right - _SLACK, left), height))
        return Table(list(rows.values()))


def _frame(shape: _Record) -> Placement | None:
    """On the slide, or in the shape's group."""
    for anchor in shape.children():
        if anchor.kind in (_ANCHOR, _ANCHOR_ON_SLIDE):
            left, top, right, bottom = unpack_from(
                "<4h" if len(anchor.data) < 16 else "<4i", anchor.data
            )
            left, top = (left, top) if anchor.kind == _ANCHOR else (top, left)
            return Placement(left, top, right - left, bottom - top)
    return None


def _marks_a_table(options: _Record) -> bool:
    entries = (unpack_from("<HI", options.data, 6 * index) for index in range(options.instance))
    return any(name == _IS_TABLE and value & 1 for name, value in entries)
