"""The tags of one page: the structure that its author stated (ISO 32000-1, 14.7 and 14.8)."""

from collections.abc import Callable
from contextlib import closing
from ctypes import c_float, cast, create_string_buffer
from functools import partial

from .....domain.reading.page_layout.tags import TaggedCell, TaggedRow, Tags
from . import native
from .library import pdfium, pypdfium2

# These stand within a line, or wrap what does, so they start no block.
_INLINE = frozenset(
    [
        "Span",
        "Link",
        "Reference",
        "Quote",
        "Code",
        "BibEntry",
        "Annot",
        "Form",
        "Formula",
        "Em",
        "Strong",
        "Sub",
        "NonStruct",
        "Private",
        "Ruby",
        "RB",
        "RT",
        "RP",
        "Warichu",
        "WT",
        "WP",
        "Lbl",
        "LBody",
    ]
)
_HEADING_LEVELS = {"Title": 1, "H": 1} | {f"H{level}": level for level in range(1, 10)}
# A large one of these holds elements, and no text of its own.
_DIVISIONS = ("Document", "Part", "Art", "Sect", "Div")
_MANY_CHILDREN = 200
_NOTES = ("Note", "FENote")
_LONGEST_TYPE_BYTES = 64
_WIDEST_SPAN = 1000
_LONG_FILE_PAGES = 100
_MOST_SIBLINGS = 5000


def read_tags(page: pypdfium2.PdfPage) -> tuple[Tags | None, dict[int, int]]:
    """The page's tags, if any, and the block's number for the id of each piece of content."""
    walk = _walked(page)
    return (walk.tags if walk.blocks else None), walk.blocks


def has_too_flat_a_tree(pdf: pypdfium2.PdfDocument) -> bool:
    """Whether reading the tags would take time that grows with the square of the file's length.

    For each page, pdfium goes through all the siblings of its elements, on whatever page they are.
    """
    if len(pdf) < _LONG_FILE_PAGES:
        return False
    with closing(pdf[len(pdf) // 2]) as page:
        return _walked(page).most_siblings > _MOST_SIBLINGS


def _walked(page: pypdfium2.PdfPage) -> "_TreeWalk":
    walk = _TreeWalk()
    if tree := pdfium.FPDF_StructTree_GetForPage(page):
        try:
            count = pdfium.FPDF_StructTree_CountChildren(tree)
            walk.visit_all(partial(native.tag_root, native.address(tree)), count)
            walk.visit_notes()
        finally:
            pdfium.FPDF_StructTree_Close(tree)
    return walk


class _TreeWalk:
    """Numbers the blocks of text in the author's order. pdfium bounds the depth of the tree."""

    def __init__(self) -> None:
        self.tags = Tags({}, [])
        self.blocks: dict[int, int] = {}
        self.most_siblings = 0
        self._block = 1
        self._has_text = False
        self._notes: list[int] = []
        self._open_tables: list[list[TaggedRow]] = []
        self._buffer = create_string_buffer(_LONGEST_TYPE_BYTES)

    def visit(self, element: int) -> None:
        """Number the blocks of `element`, and record the headings and tables among them."""
        kind = self._type_of(element)
        if kind in _NOTES:
            self._notes.append(element)
        elif kind in _INLINE:
            self._visit_children(element)
            # A list's mark is one block with the paragraph after it.
            self._has_text = self._has_text and kind != "Lbl"
        elif kind in _DIVISIONS and (count := native.tag_child_count(element)) > _MANY_CHILDREN:
            self.visit_all(partial(native.tag_child, element), count)
        elif kind == "Table":
            self._visit_table(element)
        elif kind == "TR" and self._open_tables:
            self._open_tables[-1].append(self._row(element))
        elif kind in _HEADING_LEVELS:
            self.tags.heading_levels.update(
                dict.fromkeys(self._blocks_of(element), _HEADING_LEVELS[kind])
            )
        else:
            self._blocks_of(element)

    def visit_all(self, element_at: Callable[[int], int | None], count: int) -> None:
        """Visit those of `count` siblings that have content on this page."""
        self.most_siblings = max(self.most_siblings, count)
        for element in filter(None, map(element_at, range(count))):
            self.visit(element)

    def visit_notes(self) -> None:
        """Number the footnotes last. The tree has each inside the sentence that refers to it."""
        for note in self._notes:
            self._blocks_of(note)

    def _type_of(self, element: int) -> str:
        size = native.tag_type(element, self._buffer, _LONGEST_TYPE_BYTES)
        return (
            self._buffer.raw[: size - 2 : 2].decode("latin-1")
            if size <= _LONGEST_TYPE_BYTES
            else ""
        )

    def _visit_children(self, element: int) -> None:
        for index in range(native.tag_child_count(element)):
            if child := native.tag_child(element, index):
                self.visit(child)
            elif (content := native.tag_child_content_id(element, index)) >= 0:
                self.blocks[content] = self._block
                self._has_text = True

    def _blocks_of(self, element: int) -> range:
        """Visit an element that stands apart from its neighbours, and give its blocks' numbers."""
        first = self._start_block()
        self._visit_children(element)
        return range(first, self._start_block())

    def _start_block(self) -> int:
        if self._has_text:
            self._block, self._has_text = self._block + 1, False
        return self._block

    def _visit_table(self, element: int) -> None:
        """A table that holds another only arranges the page, and is not recorded."""
        known = len(self.tags.tables)
        self._open_tables.append([])
        self._blocks_of(element)
        rows = self._open_tables.pop()
        if len(self.tags.tables) == known:
            self.tags.tables.append(rows)

    def _row(self, element: int) -> TaggedRow:
        """pdfium gives no element for a cell that has nothing on this page."""
        cells = (native.tag_child(element, n) for n in range(native.tag_child_count(element)))
        return [self._cell(cell) if cell else TaggedCell(range(0)) for cell in cells]

    def _cell(self, element: int) -> TaggedCell:
        spans = {b"ColSpan": 1, b"RowSpan": 1}
        for index in range(native.tag_attribute_count(element)):
            handle = cast(element, pdfium.FPDF_STRUCTELEMENT)
            attributes = pdfium.FPDF_StructElement_GetAttributeAtIndex(handle, index)
            for name in spans:
                value, number = pdfium.FPDF_StructElement_Attr_GetValue(attributes, name), c_float()
                if value and pdfium.FPDF_StructElement_Attr_GetNumberValue(value, number):
                    spans[name] = int(min(max(1, number.value), _WIDEST_SPAN))
        is_header = self._type_of(element) == "TH"
        return TaggedCell(self._blocks_of(element), spans[b"ColSpan"], spans[b"RowSpan"], is_header)
