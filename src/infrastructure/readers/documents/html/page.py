"""Turns the parser's events into parts."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from .....domain.reading.content import inline
from .....domain.reading.content.ledger import Ledger
from .....domain.reading.content.parts import Paragraph, Part, text_of
from .aside import Aside, Dropped, Formula, Script, Title
from .elements import Attributes, ElementStyle
from .flow import Setting, TextFlow
from .lists import Lists
from .omissions import SCRIPTS, Omissions, is_control_label
from .style_sheets import ClassStyles
from .tables import OpenTable

_LEVELS = {f"h{level}": level for level in range(1, 7)}
_CONTENT = frozenset(["article", "aside", "blockquote", "figure", "main", "section"])
_LANGUAGE = re.compile(r"\b(?:language|lang)-([\w+#-]{1,20})")


class _OpenElement(NamedTuple):
    """What to go back to when an element ends."""

    setting: Setting
    look: ElementStyle
    close: Callable[[], None] | None
    tag: str
    attributes: Attributes


class WebPage:
    """Listens to a page's markup. After `close` it has the page's `parts`."""

    def __init__(
        self, ledger: Ledger, omissions: Omissions, lists: Lists, classes: ClassStyles
    ) -> None:
        self._classes = classes
        self._hiding = classes.hiding
        self._ledger = ledger
        self._omissions = omissions
        self._lists = lists
        self._flow = TextFlow()
        self._label_height: str | None = None
        self._open: list[_OpenElement] = []
        self._tables: list[OpenTable] = []
        self._aside: Aside | None = None
        self._aside_depth = 0
        self.parts: list[Part] = []
        self.properties: dict[str, str] = {}
        """The title, and what `meta` elements say."""
        self.anchors: dict[str, int] = {}
        """For each name that a link may lead to, the index of the part there."""

    def start(self, tag: str, attributes: Attributes) -> None:
        flow = self._flow
        if self._aside is None:
            look = self._classes.look_of(tag, attributes)
            if hidden := self._hiding.look_of(tag, attributes, self._ancestors):
                look = look._replace(is_hidden=True, takes_no_room=hidden.takes_no_room)
            if look.is_block:
                flow.end_paragraph()
            if (
                attributes
                and not self._tables
                and (name := attributes.get("id") or attributes.get("name"))
            ):
                self.anchors.setdefault(name, len(flow.parts))
            reason = self._omissions.reason(tag, attributes, look, in_code=flow.setting.is_code)
            self._aside = self._aside_for(tag, attributes, reason)
            if self._aside and self._tables and tag in ("td", "th"):
                self._keep_column(tag, attributes, look)
            if self._aside is None:
                outer = flow.setting
                flow.apply(look)
                self._part_box(look)
                self._open.append(
                    _OpenElement(outer, look, self._enter(tag, attributes, look), tag, attributes)
                )
                return
        self._aside_depth += 1
        self._aside.start(tag, attributes)

    def end(self, tag: str) -> None:
        if self._aside:
            self._aside.end(tag)
            self._aside_depth -= 1
            if not self._aside_depth:
                self._aside.close()
                self._aside = None
        else:
            setting, look, close, _, _ = self._open.pop()
            if close:
                close()
            if look.is_block:
                self._flow.end_paragraph()
            self._part_box(look)
            self._flow.setting = setting

    def data(self, text: str) -> None:
        if self._aside is None and self._flow.setting.link is not None and is_control_label(text):
            self._ledger.drop("navigation", text)
        else:
            (self._aside or self._flow).data(text)

    def close(self) -> None:
        self.parts = self._flow.take()

    def _ancestors(self) -> Iterator[tuple[str, Attributes]]:
        return ((element.tag, element.attributes) for element in self._open)

    def _keep_column(self, tag: str, attributes: Attributes, look: ElementStyle) -> None:
        """A cell whose text is left out still takes its place, unless a browser gives it none."""
        if not (look.takes_no_room or "hidden" in attributes):
            self._tables[-1].add_cell(tag, attributes, [])

    def _part_box(self, look: ElementStyle) -> None:
        if look.is_box or (self._open and self._open[-1].look.holds_boxes):
            self._flow.end_word()

    def _aside_for(self, tag: str, attributes: Attributes, reason: str | None) -> Aside | None:
        """What takes an element whose text is no part of the flow."""
        if reason == SCRIPTS:
            return Script(self._ledger, self._flow, attributes.get("type", ""))
        is_outside = not self._flow.setting.in_content and (
            tag != "footer" or self._flow.has_text()
        )
        if is_outside and self._omissions.is_footer(tag, attributes):
            reason = "navigation"
        if reason or tag == "rp":
            return Dropped(self._ledger, reason)
        if tag == "title":
            return Title(self._ledger, self._name)
        return Formula(self._ledger, self._flow) if tag.rpartition(":")[2] == "math" else None

    def _name(self, title: str) -> None:
        self.properties.setdefault("title", title)

    def _enter(
        self, tag: str, attributes: Attributes, look: ElementStyle
    ) -> Callable[[], None] | None:
        """Take in an element's start. What is returned is called at its end."""
        flow = self._flow
        if tag in _LEVELS:
            flow.change(level=_LEVELS[tag])
        elif tag in ("ul", "ol", "menu", "dir"):
            markers = self._lists.markers(tag, attributes, look.numerals)
            flow.change(depth=flow.setting.depth + 1, markers=markers)
        elif tag == "li":
            flow.start_item(attributes.get("value", ""))
        elif tag in ("pre", "code") and (tag == "pre" or flow.setting.is_code):
            return flow.start_code(_LANGUAGE.findall(attributes.get("class", "")))
        elif tag in _CONTENT:
            flow.change(in_content=True, is_quoted=flow.setting.is_quoted or tag == "blockquote")
        elif tag in ("option", "text", "tspan"):
            return self._enter_label(tag, attributes)
        elif tag == "table":
            return self._open_table(attributes)
        elif self._tables and tag in ("tr", "td", "th", "caption", "thead", "tbody", "tfoot"):
            return self._enter_table_part(self._tables[-1], tag, attributes)
        elif attributes or tag == "br":
            self._enter_inline(tag, attributes)
        return None

    def _enter_label(self, tag: str, attributes: Attributes) -> Callable[[], None] | None:
        """Take in an option of a menu, or a text of an SVG."""
        if tag == "option":
            self._flow.add("[x] " if "selected" in attributes else "[ ] ", inline.MARKUP)
            return None
        # An SVG's labels, and the lines of one, are kept apart only by where they are drawn.
        if tag == "text":
            self._label_height = attributes.get("y")
            self._flow.data(" ")
            return partial(self._flow.data, " ")
        height = attributes.get("y", self._label_height)
        if height != self._label_height or ("x" in attributes and "dy" in attributes):
            self._flow.data(" ")
        self._label_height = height
        return None

    def _enter_inline(self, tag: str, attributes: Attributes) -> None:
        flow, kind = self._flow, attributes.get("type", "text")
        if tag == "br":
            flow.add("\n")
        elif tag == "a":
            flow.change(link=attributes.get("href", ""))
        elif tag == "img" and (description := attributes.get("alt", "").strip()):
            flow.data(f" {description} ")
        elif tag == "input" and kind in ("checkbox", "radio"):
            if "toggle" not in attributes.get("class", ""):
                flow.add("[x] " if "checked" in attributes else "[ ] ", inline.MARKUP)
        elif tag == "input" and kind in ("text", "number", "date", "email"):
            flow.data(f" {attributes.get('value', '')} ")
        elif tag == "meta":
            name = attributes.get("name") or attributes.get("property", "")
            self.properties.setdefault(name.lower(), attributes.get("content", ""))
        elif "page-break" in attributes.get("style", "") and tag in ("hr", "div"):
            self._drop_page_number()

    def _drop_page_number(self) -> None:
        last = self._flow.parts[-1] if self._flow.parts else None
        if isinstance(last, Paragraph) and last.plain.isdecimal() and len(last.plain) < 4:
            self._ledger.drop("page_furniture", last.plain)
            self._flow.parts.pop()

    def _enter_table_part(
        self, table: OpenTable, tag: str, attributes: Attributes
    ) -> Callable[[], None] | None:
        if tag == "tr":
            table.start_row()
        elif tag in ("thead", "tbody", "tfoot"):
            table.group = tag
        else:
            outer = self._flow.divert(as_code=table.after_gutter)
            return partial(self._close_cell, table, tag, attributes, outer)
        return None

    def _close_cell(
        self, table: OpenTable, tag: str, attributes: Attributes, outer: list[Part]
    ) -> None:
        parts = self._flow.take(outer)
        if tag == "caption":
            table.caption = f"{table.caption} {text_of(parts, ' ')}".strip()
        else:
            table.add_cell(tag, attributes, parts)

    def _open_table(self, attributes: Attributes) -> Callable[[], None]:
        if self._tables:
            self._tables[-1].holds_table = True
        self._tables.append(OpenTable(attributes, self._ledger))
        return self._close_table

    def _close_table(self) -> None:
        self._flow.end_paragraph()
        self._flow.parts += self._tables.pop().close()
