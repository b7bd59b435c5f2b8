"""OpenDocument's paragraphs, lists, tables and frames."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from .....domain.reading.content.inline import (
    HIDDEN,
    MARKUP,
    RUBY_BASE,
    RUBY_READING,
    Line,
    Look,
    paragraph,
)
from .....domain.reading.content.ledger import Ledger
from .....domain.reading.content.parts import (
    Code,
    Paragraph,
    Part,
    Table,
    is_layout,
    is_set_apart,
    text_of,
)
from ..cell_formats import as_shown
from ..converted import notes
from ..converted.charts import chart_caption
from ..converted.drawings import description
from ..converted.formulas import from_mathml
from ..converted.package import Package, resolve
from ..converted.symbols import add_in_font
from ..converted.xml import attribute, number
from ..sheets.sheet import Rows
from .styles import OdfStyles
from .tables import add_row, rows_of

_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_RUBY = {"ruby-base": RUBY_BASE, "ruby-text": RUBY_READING}
_SETTINGS = ("forms", "binary-data", "number", "title", "desc")
_MOST_SPACES = 80


class _List(NamedTuple):
    style: str = ""
    counts: tuple[int, ...] = ()


_NO_LIST = _List()


class ContentReader:
    """Reads elements into parts. Notes and comments gather in `beside` meanwhile."""

    def __init__(self, package: Package, styles: OdfStyles, ledger: Ledger) -> None:
        self._package = package
        self.styles = styles
        self.ledger = ledger
        self.beside: list[Part] = []
        self._notes = 0
        self._last_numbers: dict[tuple[str, int], int] = {}
        self._outline: list[int] = []

    def take_beside(self) -> list[Part]:
        beside, self.beside = self.beside, []
        return beside

    def with_notes(self, container: Element) -> list[Part]:
        """The blocks in `container`, each followed by its notes and comments."""
        parts: list[Part] = []
        for child in container:
            if child.tag == "section" and attribute(child, "display") != "none":
                parts += self.with_notes(child)
            else:
                parts += self.block(child)
            parts += self.take_beside()
        return parts

    def blocks(self, container: Element, within: _List = _NO_LIST) -> list[Part]:
        return [part for child in container for part in self.block(child, within)]

    def block(self, element: Element, within: _List = _NO_LIST) -> list[Part]:
        tag = element.tag
        if tag in ("p", "h"):
            return self._paragraph(element)
        if tag == "list":
            return self._list(element, within)
        if tag == "table":
            return self._table(element)
        if tag == "frame":
            return self._frame(element)
        if tag == "annotation":
            text = text_of(self.blocks(element), " ")
            self.beside += notes.comment(element.findtext("creator") or "", text)
        elif tag == "tracked-changes" or attribute(element, "display") == "none":
            reason = "tracked_deletions" if tag == "tracked-changes" else "hidden_text"
            self.ledger.drop(reason, text_of(self.blocks(element), " "))
        elif tag not in _SETTINGS:
            return self.blocks(element)
        return []

    def _paragraph(self, element: Element) -> list[Part]:
        line, floating = Line(), list[Part]()
        self._runs(element, self.styles.look(element, Look()), line, floating)
        if self.styles.is_named(element, "Preformatted_20_Text"):
            return [Code(line.take_verbatim(), is_one_line=True), *floating]
        if (found := line.take()) is None:
            return floating
        if element.tag == "h":
            level = min(max(number(element, "outline-level", 1), 1), 10)
            self._outline = [*self._outline, *[0] * level][:level]
            self._outline[-1] += 1
            marker = self.styles.marker("outline", self._outline).strip("-")
            found = found._replace(level=level, marker=marker)
        elif self.styles.is_named(element, "Title"):
            found = found._replace(level=1)
        return [found._replace(is_quoted=self.styles.is_named(element, "Quotations")), *floating]

    def _runs(self, element: Element, look: Look, line: Line, floating: list[Part]) -> None:
        self._text(element.text, look, line)
        for child in element:
            if child.tag in _CHARACTERS:
                times = min(number(child, "c", 1), _MOST_SPACES)
                line.add(_CHARACTERS[child.tag] * times, look.style)
            elif mark := self._mark(child):
                line.add(mark, MARKUP)
            elif _floats(child):
                floating += self.block(child)
            elif child.tag not in _SETTINGS:
                style, font = self.styles.look(child, look)
                self._runs(child, Look(style | _RUBY.get(child.tag, 0), font), line, floating)
            self._text(child.tail, look, line)

    def _mark(self, element: Element) -> str:
        """What stands in the text for a note, a check box or a formula."""
        if element.tag == "note":
            self._notes += 1
            mark = f"[^{self._notes}]"
            self.beside += notes.footnote(mark, self.blocks(element))
            return mark
        if element.tag == "fieldmark" and attribute(element, "type").endswith("CHECKBOX"):
            return "[x]" if any(attribute(e, "value") == "true" for e in element) else "[ ]"
        return _formula(self._object(element)) if element.tag == "frame" else ""

    def _text(self, text: str | None, look: Look, line: Line) -> None:
        if text and look.style & HIDDEN:
            self.ledger.drop("hidden_text", text)
        elif text:
            add_in_font(line, text.replace("\n", " "), look, self.ledger)

    def _list(self, element: Element, within: _List) -> list[Part]:
        style, depth = attribute(element, "style-name", within.style), len(within.counts) + 1
        key, parts = (style, depth), list[Part]()
        goes_on = attribute(element, "continue-numbering") == "true"
        count = self.styles.start(style, depth) - 1
        if goes_on or attribute(element, "continue-list"):
            count = self._last_numbers.get(key, count)
        for item in element:
            # An item that only holds a deeper list has no number of its own.
            has_text = item.tag == "list-item" and len(item) > 0 and item[0].tag != "list"
            count = number(item, "start-value", count + 1 if has_text else count)
            self._last_numbers[key] = count if has_text else self._last_numbers.get(key, 1)
            counts = (*within.counts, self._last_numbers[key])
            content = self.blocks(item, _List(style, counts))
            marker = self.styles.marker(style, list(counts)) if has_text else ""
            if marker and content and isinstance(first := content[0], Paragraph):
                marker = marker.strip("-") if first.level else marker
                content[0] = first._replace(marker=marker, depth=depth)
            parts += content
        return parts

    def _table(self, element: Element) -> list[Part]:
        rows: Rows = {}
        contents: list[list[Part]] = []

        def text(cell: Element) -> str:
            contents.append(parts := self.blocks(cell))
            # LibreOffice wraps each cell of a slide's table in a list.
            if len(parts) == 1 and isinstance(parts[0], Paragraph) and parts[0].marker == "-":
                return text_of([parts[0]._replace(marker="")])
            return text_of(parts)

        at, by_row = 0, list[list[Part]]()
        for row in rows_of(element):
            earlier = len(contents)
            at = add_row(rows, at, row, text, self._package.file)
            by_row.append([part for cell in contents[earlier:] for part in cell])
        if len(contents) == 1 or is_layout(contents):
            return [part for cell in contents for part in cell]
        marked = len(element.findall("table-header-rows/table-row"))
        return [Table(list(rows.values()), marked, has_header=is_set_apart(by_row))]

    def _frame(self, frame: Element) -> list[Part]:
        """A frame holds one thing, and perhaps a picture of it for programs that lack that."""
        parts, inner = self.blocks(frame), self._object(frame)
        if inner is not None:
            parts += paragraph(_formula(inner), MARKUP) or self._embedded(inner)
        elif frame.find("object-ole") is not None:
            self.ledger.warn("an embedded object of another program was not read")
        elif attribute(frame.find("object"), "href").startswith("./"):
            self.ledger.warn("names a chart or formula that the file does not hold", is_loss=True)
        return parts or [*description(frame.findtext("desc") or frame.findtext("title") or "")]

    def _embedded(self, root: Element) -> list[Part]:
        if root.find("body/chart") is not None:
            _show_chart_values(root)
        parts = [part for body in root.findall("body/*") for part in self.blocks(body)]
        if root.find("body/chart") is None:
            return parts
        caption = chart_caption(text_of(self.blocks(title), " ") for title in root.iter("title"))
        return [p._replace(caption=caption) if isinstance(p, Table) else p for p in parts]

    def _object(self, frame: Element) -> Element | None:
        name = resolve("", f"{attribute(frame.find('object'), 'href')}/content.xml")
        return self._package.xml(name) if name != "content.xml" and name in self._package else None


def _show_chart_values(root: Element) -> None:
    """A chart stores a gap as `NaN`, and the dates of its axis as numbers."""
    has_dates = any(attribute(axis, "axis-type") == "date" for axis in root.iter("axis"))
    for row in root.iter("table-row"):
        for column, cell in enumerate(row):
            if (line := cell.find("p")) is None or not (value := attribute(cell, "value")):
                continue
            if value.lower() == "nan":
                line.text = ""
            elif has_dates and not column:
                line.text = as_shown(value, "yyyy-mm-dd")


def _floats(element: Element) -> bool:
    """Whether something in a paragraph is a comment, a frame or a shape with text."""
    is_shape = element.tag not in ("span", "a") and element.find(".//p") is not None
    return element.tag in ("annotation", "frame") or is_shape


def _formula(root: Element | None) -> str:
    return f"${from_mathml(root)}$" if root is not None and root.tag == "math" else ""
