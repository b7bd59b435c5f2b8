"""The JSON that docling writes, whose layout model has found the pages, headings and tables."""

import json
from collections.abc import Iterator
from typing import Any

from attrs import evolve

from ....domain.model.document import Document
from ....domain.reading.content.conservation import Compared, OwnText
from ....domain.reading.content.inline import MARKUP, paragraph
from ....domain.reading.content.ledger import Ledger
from ....domain.reading.content.parts import (
    Cell,
    Code,
    Continued,
    PageStart,
    Part,
    Table,
    heading,
    text_of,
)
from ..input_file import InputFile
from ..refusals import AS_TEXT, LimitError, damaged, too_deep

Item = dict[str, Any]

_MOST_PAGES = 20_000


def read(file: InputFile) -> Document:
    """The file as a `DoclingDocument`."""
    try:
        root = file.once(_parsed)
        walk = _TreeReader(root)
        walk.children_of(root["body"], 0)
        walk.children_of(root.get("furniture") or {}, 0)
        walk.turn_to(max(map(int, root.get("pages") or ()), default=0))
    except RecursionError:
        raise too_deep(AS_TEXT) from None
    except (ValueError, OverflowError, TypeError, LookupError, AttributeError):
        raise damaged("docling") from None
    return evolve(walk.ledger.close(walk.parts, "docling"), title=walk.title)


def own_text(file: InputFile) -> Iterator[OwnText]:
    """Every text and every cell, whether or not the document's tree leads to it."""
    root = file.once(_parsed)
    for kind in ("texts", "tables", "key_value_items", "form_items"):
        for number, item in enumerate(root.get(kind) or (), 1):
            texts = (str(each.get("text") or "") for each in (item, *_cells(item)))
            yield OwnText(f"item {number} of its {kind}", " ".join(texts), Compared.WORDS)


def _parsed(file: InputFile) -> Any:
    return json.loads(file.text)


def _cells(item: Item) -> list[Item]:
    cells = (item.get("data") or {}).get("table_cells") or (item.get("graph") or {}).get("cells")
    return list(cells or ())


class _TreeReader:
    """Goes through the tree in its own order, which is the order of reading."""

    def __init__(self, root: Item) -> None:
        self.ledger = Ledger()
        self.parts: list[Part] = []
        self.title: str | None = None
        self._root = root
        self._page = 0
        self._seen: set[str] = set()

    def children_of(self, item: Item, depth: int, keys: tuple[str, ...] = ("children",)) -> None:
        for reference in (each for key in keys for each in item.get(key) or ()):
            if (name := reference.get("$ref") or reference["cref"]) not in self._seen:
                self._seen.add(name)
                _, kind, number = name.split("/")
                self._add(self._root[kind][int(number)], depth)

    def turn_to(self, page: int) -> None:
        if page > _MOST_PAGES:
            raise LimitError(f"has more than the limit of {_MOST_PAGES:,} pages.", "too_large")
        self.parts += [PageStart()] * (page - self._page)
        self._page = max(page, self._page)

    def _add(self, item: Item, depth: int) -> None:
        label, places = item.get("label"), item.get("prov") or [{}]
        self.turn_to(places[0].get("page_no", 0))
        self.children_of(item, depth, ("captions",))
        if item.get("content_layer") in ("furniture", "invisible", "background"):
            kind = "page_furniture" if item["content_layer"] == "furniture" else "hidden_text"
            self.ledger.drop(kind, " ".join(each.get("text", "") for each in (item, *_cells(item))))
        elif "table_cells" in (item.get("data") or {}):
            self._add_table(item)
        elif "text" in item:
            self._add_text(item, depth)
        else:
            self.parts += paragraph("\n".join(cell["text"] for cell in _cells(item)))
        is_list = label in ("list", "ordered_list")
        self.children_of(item, depth + 1 if is_list else depth, ("children", "footnotes"))

    def _add_table(self, item: Item) -> None:
        rows: dict[int, list[Cell]] = {}
        headers = set()
        for cell in _cells(item):
            top, first = cell["start_row_offset_idx"], cell["start_col_offset_idx"]
            span = cell["end_col_offset_idx"] - 1, cell["end_row_offset_idx"] - top
            if text := " ".join(cell["text"].split()):
                rows.setdefault(top, []).append(Cell(text, first, *span))
                headers.update([top] if cell.get("column_header") else [])
            if reference := cell.get("ref"):  # A rich cell's items repeat its text.
                self._pass_over(reference)
        ordered = sorted(rows)
        count = next((n for n, top in enumerate(ordered) if top not in headers), 0)
        self.parts.append(
            Table([sorted(rows[top], key=lambda c: c.first) for top in ordered], count)
        )

    def _pass_over(self, reference: Item) -> None:
        written = len(self.parts)
        self.children_of({"children": [reference]}, 0)
        self.ledger.account_for(text_of(self.parts[written:], " "))
        self.parts[written:] = [p for p in self.parts[written:] if isinstance(p, PageStart)]

    def _add_text(self, item: Item, depth: int) -> None:
        label, text = item["label"], item["text"]
        if label in ("title", "section_header") and text.strip():
            self.title = self.title or (text if label == "title" else None)
            self.parts.append(
                heading(text, 1 if label == "title" else 1 + int(item.get("level", 1)))
            )
        elif label == "code":
            self.parts.append(Code(text))
        elif label == "formula":
            self.parts += paragraph(f"$${text}$$" if text else item.get("orig", ""), MARKUP)
        elif label == "list_item":
            marker = item.get("marker") if item.get("enumerated") else None
            self.parts += [
                p._replace(marker=marker or "-", depth=depth or 1) for p in paragraph(text)
            ]
        else:
            box = {"checkbox_selected": "[x] ", "checkbox_unselected": "[ ] "}.get(label, "")
            self._add_prose(box + text, item["prov"][1:] if item.get("prov") and not box else [])

    def _add_prose(self, text: str, later_places: list[Item]) -> None:
        """A paragraph that runs on to another page has a place on each."""
        cuts = [(p["charspan"][0], p["page_no"]) for p in later_places if p["page_no"] > self._page]
        start = 0
        for end, page in [*sorted(cuts), (len(text), 0)]:
            joint = " " if " " in text[max(start - 1, 0) : start + 1] else ""
            found = paragraph(text[start:end])
            self.parts += [Continued(each, joint) for each in found] if start else found
            self.turn_to(page)
            start = end
