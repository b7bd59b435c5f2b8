"""Small PDFs, built in memory. Positions are points from the top left of a US Letter page."""

import math
import re
import struct
import unicodedata
import zlib
from collections import Counter
from contextlib import closing
from typing import NamedTuple

import pypdfium2

WIDTH, HEIGHT = 612, 792
PICTURE = f"q {WIDTH} 0 0 {HEIGHT} 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"

_FACES = {"plain": "Helvetica", "bold": "Helvetica-Bold", "code": "Courier"}
_TURNS = {
    0: "1 0 0 1 0 0",
    90: f"0 1 -1 0 {HEIGHT} 0",
    180: f"-1 0 0 -1 {WIDTH} {HEIGHT}",
    270: f"0 -1 1 0 0 {WIDTH}",
}


class Widget(NamedTuple):
    """A form field: a check box if its value is a bool, else a text field."""

    name: str
    value: str | bool
    y: float
    left: float = 200
    right: float = 300


class Annotation(NamedTuple):
    """A reviewer's mark on the line at `y`, with the other entries of its dictionary."""

    kind: str
    entries: str
    y: float
    left: float
    right: float


class Typed(NamedTuple):
    """Text that was typed onto the page: a FreeText annotation."""

    words: str
    y: float
    flags: int = 4


class Tag:
    """An element of the structure tree. Its children are tags and drawings, in reading order.

    A page draws its tags' text from the last to the first, so that only the tags give the order.
    """

    def __init__(self, kind, *children, attributes=""):
        self.kind, self.children, self.attributes = kind, children, attributes


def tagged_table(rows, y, edges, *, header="TH"):
    """A table with no rules and no bold type, in which each cell is tagged."""

    def cell(n, words, x):
        return Tag("TD" if n else header, *([text(words, y + 16 * n, x)] if words else []))

    cells = (map(cell, [n] * len(row), row, edges) for n, row in enumerate(rows))
    return Tag("Table", *(Tag("TR", *row) for row in cells))


def text(words, y, x=72, size=10, face="plain"):
    """One line, with its baseline at `y`."""
    return f"BT /{face} {size} Tf {x} {HEIGHT - y} Td <{words.encode('cp1252').hex()}> Tj ET"


def turned(words, y, x, size, degrees):
    """A line that rises at an angle."""
    c, s = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return (
        f"q {c:.4f} {s:.4f} {-s:.4f} {c:.4f} {x} {HEIGHT - y} cm {text(words, HEIGHT, 0, size)} Q"
    )


def mixed(y, *parts, x=72):
    """One line of parts, each (words, face, size, rise)."""
    shown = (
        f"/{face} {size} Tf {rise} Ts <{words.encode('cp1252').hex()}> Tj"
        for words, face, size, rise in parts
    )
    return f"q BT {x} {HEIGHT - y} Td {' '.join(shown)} ET Q"


def picture_of(page, dots_per_inch=150):
    """The drawings of a page as grey pixels, with the width and height."""
    with closing(pypdfium2.PdfDocument(build_pdf(page))) as pdf:
        bitmap = pdf[0].render(dots_per_inch / 72, grayscale=True)
        return bytes(bitmap.buffer), bitmap.stride, bitmap.height


def scan_of(page):
    """A drawing that fills the page with a picture of `page`."""
    greys, width, height = picture_of(page)
    image = f"/W {width} /H {height} /BPC 8 /CS /G /F [/AHx /Fl] ID {zlib.compress(greys).hex()}>"
    return f"q {WIDTH} 0 0 {HEIGHT} 0 0 cm BI {image} EI Q"


def png_of(page):
    greys, width, height = picture_of(page)
    rows = b"".join(b"\0" + greys[at : at + width] for at in range(0, len(greys), width))
    parts = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0),
        b"pHYs" + struct.pack(">IIB", 5906, 5906, 1),
        b"IDAT" + zlib.compress(rows),
        b"IEND",
    )
    framed = (struct.pack(">I", len(p) - 4) + p + struct.pack(">I", zlib.crc32(p)) for p in parts)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def lines(words, y, x=72, size=10, face="plain", leading=12):
    """Lines, one below the other."""
    return "\n".join(text(line, y + n * leading, x, size, face) for n, line in enumerate(words))


def rule(x0, y0, x1, y1):
    return f"0.5 w {x0} {HEIGHT - y0} m {x1} {HEIGHT - y1} l S"


def table(rows, y, edges, *, ruled=False, pitch=16, header_face="bold"):
    """Cells between `edges`, row by row. A newline wraps a cell."""
    parts = [
        lines(cell.split("\n"), y + n * pitch, x + 2, face="plain" if n else header_face)
        for n, row in enumerate(rows)
        for x, cell in zip(edges, row, strict=False)
        if cell
    ]
    if ruled:
        heights = [y - 11 + n * pitch for n in range(len(rows) + 1)]
        parts += [rule(edges[0], height, edges[-1], height) for height in heights]
        parts += [rule(x, heights[0], x, heights[-1]) for x in edges]
    return "\n".join(parts)


def build_pdf(*pages, bookmarks=(), turn=0, characters=None, encrypted=False, crop=None, info=""):
    """A PDF. A page is a list of drawings and widgets; a bookmark is (level, title, page, y).

    `characters` maps a letter to the UTF-16 units, in hex, that it stands for.
    """
    objects = ["catalog", "pages"]

    def add(body):
        objects.append(body)
        return f"{len(objects)} 0 R"

    mapping = f"/ToUnicode {add(_stream(_character_map(characters)))}" if characters else ""
    fonts = " ".join(
        f"/{face} "
        + add(f"<</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding{mapping}>>")
        for face, name in _FACES.items()
    )
    size = f"{HEIGHT} {WIDTH}" if turn % 180 else f"{WIDTH} {HEIGHT}"
    kids, fields, tree = [], [], _StructureTree(objects)
    for page in pages:
        widgets = [add(_widget(part)) for part in page if isinstance(part, Widget)]
        typed = [add(_typed(part)) for part in page if isinstance(part, Typed)]
        marks = [add(_annotation(part)) for part in page if isinstance(part, Annotation)]
        drawings = [f"{_TURNS[turn]} cm", *(part for part in page if isinstance(part, str))]
        tagged, own = tree.add_page([part for part in page if isinstance(part, Tag)])
        content = add(_stream("\n".join(drawings + tagged)))
        fields += widgets
        kids.append(
            add(
                f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {size}]/Rotate {turn}"
                f"/Contents {content}{own}"
                f"{f'/CropBox[{crop}]' if crop else ''}"
                f"/Resources<</Font<<{fonts}>>>>/Annots[{' '.join(widgets + typed + marks)}]>>"
            )
        )
        tree.end_page(kids[-1])
    objects[1] = f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]>>"
    catalog = f"/AcroForm<</Fields[{' '.join(fields)}]>>" if fields else ""
    catalog += tree.catalog_entries()
    if bookmarks:
        first = len(objects) + 1
        objects += _outline(bookmarks, first, kids)
        catalog += f"/Outlines {add(f'<</First {first} 0 R>>')}"
    objects[0] = f"<</Type/Catalog/Pages 2 0 R{catalog}>>"
    trailer = f"/Info {add(f'<<{info}>>')}" if info else ""
    if encrypted:
        lock = add(f"<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>")
        trailer = f"/Encrypt {lock}/ID[<01><01>]"
    return _file(objects, trailer)


class _StructureTree:
    """Adds the tags of each page to a PDF's `objects`."""

    def __init__(self, objects):
        self._objects = objects
        self._root = self._reserve()
        self._roots, self._parents, self._on_page = [], [], []

    def add_page(self, tags):
        """The marked drawings of a page's `tags`, and the page's entry that refers to them."""
        drawings, parents = [], []
        self._roots += [self._add(tag, self._root, drawings, parents) for tag in tags]
        self._parents.append(f"{len(self._parents)}[{' '.join(parents)}]")
        return drawings[::-1], f"/StructParents {len(self._parents) - 1}"

    def end_page(self, page):
        for number in self._on_page:
            self._objects[number - 1] = f"<<{self._objects[number - 1]}/Pg {page}>>"
        self._on_page = []

    def catalog_entries(self):
        parents = f"/ParentTree<</Nums[{' '.join(self._parents)}]>>"
        self._objects[self._root - 1] = (
            f"<</Type/StructTreeRoot/K[{' '.join(self._roots)}]{parents}>>"
        )
        return f"/MarkInfo<</Marked true>>/StructTreeRoot {self._root} 0 R" if self._roots else ""

    def _reserve(self):
        self._objects.append("")
        return len(self._objects)

    def _add(self, tag, parent, drawings, parents):
        number, children = self._reserve(), []
        for child in tag.children:
            if isinstance(child, Tag):
                children.append(self._add(child, number, drawings, parents))
            else:
                children.append(str(len(parents)))
                drawings.append(f"/{tag.kind}<</MCID {len(parents)}>>BDC {child} EMC")
                parents.append(f"{number} 0 R")
        attributes = f"/A<</O/Table{tag.attributes}>>" if tag.attributes else ""
        self._objects[number - 1] = (
            f"/S/{tag.kind}/P {parent} 0 R/K[{' '.join(children)}]{attributes}"
        )
        self._on_page.append(number)
        return f"{number} 0 R"


def _stream(content):
    return f"<</Length {len(content)}>>\nstream\n{content}\nendstream"


def _character_map(characters):
    pairs = "\n".join(f"<{ord(letter):02x}> <{units}>" for letter, units in characters.items())
    return f"begincmap\n{len(characters)} beginbfchar\n{pairs}\nendbfchar\nendcmap"


def _widget(widget):
    name, value, y, left, right = widget
    state = "/Yes" if value else "/Off"
    kind = (
        f"/FT/Btn/V{state}/AS{state}/AP<</N<</Yes<<>>/Off<<>>>>>>"
        if isinstance(value, bool)
        else f"/FT/Tx/V({value})"
    )
    box = f"{left} {HEIGHT - y - 3} {right} {HEIGHT - y + 11}"
    return f"<</Type/Annot/Subtype/Widget/T({name}){kind}/Rect[{box}]>>"


def _typed(typed):
    box = f"200 {HEIGHT - typed.y - 5} 400 {HEIGHT - typed.y + 12}"
    return f"<</Type/Annot/Subtype/FreeText/F {typed.flags}/Contents({typed.words})/Rect[{box}]>>"


def _annotation(annotation):
    kind, entries, y, left, right = annotation
    top, bottom = HEIGHT - y + 9, HEIGHT - y - 3
    corners = f"{left} {top} {right} {top} {left} {bottom} {right} {bottom}"
    place = f"/Rect[{left} {bottom} {right} {top}]/QuadPoints[{corners}]"
    return f"<</Type/Annot/Subtype/{kind}{entries}{place}>>"


def _outline(bookmarks, first, pages):
    for index, (level, title, page, y) in enumerate(bookmarks):
        later = list(enumerate((mark[0] for mark in bookmarks[index + 1 :]), first + index + 1))
        links = f"/First {later[0][0]} 0 R" if later and later[0][1] > level else ""
        number, next_level = next((pair for pair in later if pair[1] <= level), (0, 0))
        links += f"/Next {number} 0 R" if next_level == level else ""
        yield f"<</Title({title})/Dest[{pages[page - 1]}/XYZ 0 {HEIGHT - y} 0]{links}>>"


def _file(objects, trailer):
    parts, offsets = ["%PDF-1.7\n"], [9]
    for number, body in enumerate(objects, 1):
        parts.append(f"{number} 0 obj\n{body}\nendobj\n")
        offsets.append(offsets[-1] + len(parts[-1]))
    parts.append(f"xref\n0 {len(offsets)}\n0000000000 65535 f \n")
    parts += [f"{offset:010} 00000 n \n" for offset in offsets[:-1]]
    parts.append(f"trailer\n<</Size {len(offsets)}/Root 1 0 R{trailer}>>\n")
    parts.append(f"startxref\n{offsets[-1]}\n%%EOF\n")
    return "".join(parts).encode("ascii")


def _characters(text):
    """An accent counts the same whether or not it is on its letter."""
    marks = str.maketrans("´`ˆ¨", "\u0301\u0300\u0302\u0308")
    return Counter(unicodedata.normalize("NFD", "".join(text.split()).translate(marks)))


def assert_sound(document, data):
    """Offsets are in order, and all of pdfium's bare text is in the document or counted."""
    with closing(pypdfium2.PdfDocument(data)) as pdf:
        pages = [page.get_textpage().get_text_range() for page in pdf]
    bare = re.sub("[\x00-\x08\x0e-\x1f]", "\ufffd", "".join(pages)).replace("\ufffe", "-")
    written = re.sub(r"(?m)^\|(?: --- \|)+$", "", document.text)
    lost = _characters(bare) - _characters(written)
    assert lost.total() <= sum(document.dropped.values())

    assert not re.search("[\r\0\ufffe\ud800-\udfff]", document.text)
    assert len(document.page_starts) == len(pages)
    starts = [0, *document.page_starts, len(document.text)]
    assert starts == sorted(starts)
    for spans in (document.headings, document.blocks):
        assert [span.start for span in spans] == sorted(span.start for span in spans)
    spans = sorted((span.start, span.end) for span in (*document.headings, *document.blocks))
    offsets = [offset for span in spans for offset in span]
    assert offsets == sorted(offsets)
    for start, end in spans:
        assert document.text[start:end] == document.text[start:end].strip()
