"""The content of one Word paragraph."""

import re
from collections.abc import Iterable
from typing import Protocol
from urllib.parse import quote
from xml.etree.ElementTree import Element

from .....domain.reading.content.inline import (
    HIDDEN,
    LOWERED,
    MARKUP,
    RAISED,
    RUBY_BASE,
    RUBY_READING,
    Line,
    Look,
)
from .....domain.reading.content.ledger import Ledger
from .....domain.reading.content.parts import Part, text_of
from ..converted import drawings
from ..converted.formulas import from_word
from ..converted.package import Link
from ..converted.symbols import add_in_font
from ..converted.xml import all_text, attribute, is_true, number
from .fields import address_in, with_fields_gathered
from .positions import shifts
from .styles import WordStyles, is_on

REMOVED = ("del", "moveFrom")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTES = {f"{kind}Reference": kind for kind in ("footnote", "endnote", "comment")}
_RUBY = {"rubyBase": RUBY_BASE, "rt": RUBY_READING}
_CODE = re.compile(r"(?:10|0?[0-9A-Fa-f])?[0-9A-Fa-f]{1,4}")
_LONGEST_ADDRESS = 2000


class Surroundings(Protocol):
    """What a paragraph needs of its file."""

    ledger: Ledger
    links: dict[str, Link]
    styles: WordStyles
    page_breaks: set[Element]

    def blocks(self, container: Element) -> list[Part]: ...
    def note(self, kind: str, name: str) -> str: ...
    def linked(self, element: Element) -> list[Part]: ...


class Runs:
    """Collects a paragraph's text in `line`, and its text boxes and charts in `floating`."""

    def __init__(self, file: Surroundings, look: Look) -> None:
        self._file = file
        self._look = look
        self._shifts: dict[Element, int] = {}
        self.line = Line()
        self.floating: list[Part] = []
        self.page_breaks: list[int] = []
        """For each page that starts in the paragraph, how many letters and digits come before."""
        self._counted_runs = 0
        self.is_removed = False

    def read(self, element: Element) -> None:
        self.is_removed = any(element.find(f"pPr/rPr/{tag}") is not None for tag in REMOVED)
        self._shifts = shifts(element, self._file.styles, self._look)
        self._children(with_fields_gathered(element), self._look)

    def _children(self, children: Iterable[Element], look: Look) -> None:
        for child in children:
            tag = child.tag
            if child in self._file.page_breaks:
                letters, self._counted_runs = self.line.letters_from(self._counted_runs)
                self.page_breaks.append(sum(self.page_breaks[-1:]) + letters)
            if tag == "r":
                self._run(child, look)
            elif tag == "t":
                add_in_font(self.line, child.text or "", look, self._file.ledger)
            elif tag in _CHARACTERS:
                self.line.add(_CHARACTERS[tag], look.style)
            elif tag in REMOVED:
                self._file.ledger.drop("tracked_deletions", all_text(child))
            elif tag in _RUBY:
                self._children(child, look._replace(style=look.style | _RUBY[tag]))
            elif tag in ("hyperlink", "fldSimple"):
                self._link(child, look)
            elif not (self._sign(child, look) or self._object(child) or _is_setting(tag)):
                self._children(child, look)

    def _run(self, run: Element, look: Look) -> None:
        look = self._file.styles.look(run.find("rPr"), look)
        if run in self._shifts and not look.style & (RAISED | LOWERED):
            look = look._replace(style=look.style | self._shifts[run])
        if not look.style & HIDDEN:
            self._children(run, look)
        elif run.find("commentReference") is not None:
            self._sign(next(run.iter("commentReference")), look)
        else:
            self._file.ledger.drop("hidden_text", all_text(run))

    def _link(self, element: Element, look: Look) -> None:
        link = self._file.links.get(attribute(element, "id"))
        address = link.target if link and link.is_external else ""
        address = address or address_in(attribute(element, "instr"))
        label = "".join(node.text or "" for node in element.iter("t")).strip()
        is_shown = bool(label) and label not in address and 0 < len(address) <= _LONGEST_ADDRESS
        self.line.add("[" if is_shown else "", MARKUP)
        self._children(element, look)
        if is_shown:
            self.line.add(f"]({quote(address, safe='/:?#@!$&*+,;=%')})", MARKUP)

    def _sign(self, element: Element, look: Look) -> bool:
        """Add `element` if it shows as text though it holds none."""
        tag = element.tag
        if tag in ("sym", "symEx") and _CODE.fullmatch(code := attribute(element, "char")):
            sign = "\ufffd" if 0xD800 <= int(code, 16) < 0xE000 else chr(int(code, 16))
            font = attribute(element, "font")
            add_in_font(self.line, sign, look._replace(font=font), self._file.ledger)
        elif tag in _NOTES:
            self.line.add(self._file.note(_NOTES[tag], attribute(element, "id")), MARKUP)
        elif tag == "oMath":
            self._file.ledger.account_for(" ".join(map(all_text, element.iter("del"))))
            self.line.add(f"${from_word(element).strip()}$", MARKUP)
        elif tag == "checkBox":
            state = element.find("checked")
            is_checked = is_on(element.find("default") if state is None else state)
            self.line.add("[x]" if is_checked else "[ ]", MARKUP)
        elif tag == "ddList":
            chosen = number(element.find("result"), "val", 0)
            for entry in element.findall("listEntry")[chosen : chosen + 1]:
                self.line.add(attribute(entry, "val"), look.style)
        else:
            return False
        return True

    def _object(self, element: Element) -> bool:
        """Add `element` if it stands beside the paragraph's text."""
        tag = element.tag
        if tag in ("anchor", "inline") and is_true(element.find("docPr"), "hidden"):
            earlier = len(self.floating)
            self._children(element, self._look)
            self._file.ledger.drop("hidden_text", text_of(self.floating[earlier:], " "))
            del self.floating[earlier:]
        elif tag == "txbxContent":
            self.floating += self._file.blocks(element)
        elif tag in ("chart", "relIds", "OLEObject"):
            self.floating += self._file.linked(element)
        elif tag in ("docPr", "cNvPr"):  # A picture has both, and one in a group only the second.
            described = drawings.description(attribute(element, "descr"))
            if described != self.floating[-1:]:
                self.floating += described
        elif tag == "txBody":
            self.floating += filter(None, map(drawings.drawn_paragraph, element.iter("p")))
        elif tag == "textpath":
            self._file.ledger.count("watermarks", element.get("string", ""))
        else:
            return False
        return True


def _is_setting(tag: str) -> bool:
    return tag.endswith("Pr") and tag != "nvPicPr"
