"""OpenDocument's paragraphs, lists, tables and frames."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from ..converted import notes
from ..converted.conservation import Ledger
from ..converted.formulas import from_mathml
from ..converted.inline import HIDDEN, MARKUP, RUBY_BASE, RUBY_READING, Line, Look, paragraph
from ..converted.package import Package, resolve
from ..converted.parts import Code, Paragraph, Part, Table, is_layout, text_of
from ..converted.symbols import add_in_font
from ..converted.xml import attribute, number
from ..sheets.sheet import Rows
from .styles import Styles
from .tables import add_row

_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_RUBY = {"ruby-base": RUBY_BASE, "ruby-text": RUBY_READING}
_ROW_GROUPS = ("table-header-rows", "table-rows", "table-row-group")
_SETTINGS = ("forms", "binary-data", "number", "title", "desc")
_MOST_SPACES = 80


class _List(NamedTuple):
    style: str = ""
    counts: tuple[int, ...] = ()


_NO_LIST = _List()


class Content:
    """Reads elements into parts. Notes and comments gather in `beside` meanwhile."""

    def __init__(self, package: Package, styles: Styles, ledger: Ledger) -> None:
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
            tag = child.tag
            if tag in _CHARACTERS:
                line.add(_CHARACTERS[tag] * min(number(child, "c", 1), _MOST_SPACES), look.style)
            elif tag == "note":
                self._notes += 1
                line.add(mark := f"[^{self._notes}]", MARKUP)
                note = notes.footnote(mark, self.blocks(child))
                self.beside += note
            elif formula := (self._formula(child) if tag == "frame" else ""):
                line.add(formula, MARKUP)
            elif tag in ("annotation", "frame") or (
                child.find(".//p") is not None and tag not in ("span", "a")
            ):
                floating += self.block(child)
            elif tag == "fieldmark" and attribute(child, "type").endswith("CHECKBOX"):
                is_checked = any(attribute(setting, "value") == "true" for setting in child)
                line.add("[x]" if is_checked else "[ ]", MARKUP)
            elif tag not in _SETTINGS:
                inner = self.styles.look(child, look)
                self._runs(
                    child, inner._replace(style=inner.style | _RUBY.get(tag, 0)), line, floating
                )
            self._text(child.tail, look, line)

    def _text(self, text: str | None, look: Look, line: Line) -> None:
        if text and look.style & HIDDEN:
            self.ledger.drop("hidden_text", text)
        elif text:
            add_in_font(line, text.replace("\n", " "), look, self.ledger)

    def _list(self, element: Element, within: _List) -> list[Part]:
        style, depth = attribute(element, "style-name", within.style), len(within.counts) + 1
        goes_on = attribute(element, "continue-numbering") == "true" or attribute(
            element, "continue-list"
        )
        count = self._last_numbers.get((style, depth)) if goes_on else None
        count = self.styles.start(style, depth) - 1 if count is None else count
        parts: list[Part] = []
        for item in element:
            has_text = item.tag == "list-item" and len(item) > 0 and item[0].tag != "list"
            count = number(item, "start-value", count + has_text)
            counts = (
                *within.counts,
                max(count, self._last_numbers.get((style, depth), 1) * (not has_text)),
            )
            marker = self.styles.marker(style, list(counts)) if has_text else ""
            self._last_numbers[style, depth] = counts[-1]
            for part in self.blocks(item, _List(style, counts)):
                if isinstance(part, Paragraph) and not part.depth and marker:
                    part, marker = (
                        part._replace(marker=marker.strip("-" * part.level), depth=depth),
                        "",
                    )
                parts.append(part)
        return parts

    def _table(self, element: Element) -> list[Part]:
        rows: Rows = {}
        contents: list[list[Part]] = []

        def text(cell: Element) -> str:
            contents.append(self.blocks(cell))
            # LibreOffice wraps each cell of a slide's table in a list.
            is_lone = len(contents[-1]) == 1 and isinstance(contents[-1][0], Paragraph)
            return text_of(
                [
                    p._replace(marker="")
                    if is_lone and isinstance(p, Paragraph) and p.marker == "-"
                    else p
                    for p in contents[-1]
                ]
            )

        at = 0
        for row in _rows_of(element):
            at = add_row(rows, at, row, text, self._package.file)
        if len(contents) == 1 or is_layout(contents):
            return [part for cell in contents for part in cell]
        return [Table(list(rows.values()), len(element.findall("table-header-rows/table-row")))]

    def _frame(self, frame: Element) -> list[Part]:
        """A frame holds one thing, and perhaps a picture of it for programs that lack that."""
        parts = self.blocks(frame)
        if (inner := self._object(frame)) is not None:
            titles = [text_of(self.blocks(title), " ") for title in inner.iter("title")]
            body = [part for e in inner.findall("body/*") for part in self.blocks(e)]
            caption = "Chart: " + "; ".join(titles) if titles else "Chart"
            is_chart = inner.find("body/chart") is not None
            parts += [
                p._replace(caption=caption) if is_chart and isinstance(p, Table) else p
                for p in body
            ]
        elif frame.find("object-ole") is not None:
            self.ledger.warn("an embedded object of another program was not read")
        return parts or [
            *paragraph(
                self._formula(frame) or frame.findtext("desc") or frame.findtext("title") or ""
            )
        ]

    def _formula(self, frame: Element) -> str:
        root = self._object(frame)
        return f"${from_mathml(root)}$" if root is not None and root.tag == "math" else ""

    def _object(self, frame: Element) -> Element | None:
        name = resolve("", f"{attribute(frame.find('object'), 'href')}/content.xml")
        return self._package.xml(name) if name != "content.xml" and name in self._package else None


def _rows_of(element: Element) -> list[Element]:
    return [
        row
        for child in element
        for row in (_rows_of(child) if child.tag in _ROW_GROUPS else [child])
        if row.tag == "table-row"
    ]
