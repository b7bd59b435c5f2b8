"""A document's text as somebody sees it. Every line stays where it is."""

import re
from typing import NamedTuple

from ....model.document import Document
from ...content.ledger import Ledger
from ..collector import Collector
from ..times.clock import CLOCK
from .emphasis import Unmark, from_converted, from_markdown, from_text
from .front_matter import without_front_matter
from .tags import names_speakers, without_elements, without_styling

_UNSEEN = re.compile(
    r"\x1b\[[\d;]*+[A-Za-z]|\x03(?:\d\d?(?:,\d\d?)?)?|[\x02\x0f\u200e\u200f\u202a-\u202e\u2066-\u2069]"
)
_LINKED_CLOCK = re.compile(
    rf"\[\\?[\[(]?(?P<clock>{CLOCK}|\d{{1,3}}(?:\.\d\d){{1,2}})\\?[\])]?\] ?"
    r"(?P<target>\((?=[^()\s]*?(?:[:#/?]|\.\w))(?!\d+:\d)(?:[^()\s]++|\([^()\s]*+\))*+\))"
)
_HEADING_ANCHOR = re.compile(
    r"^(?P<title>#[^{\n]*+)(?P<anchor>\{#[^{}\n]++\})[ \t]*+$", re.MULTILINE
)


class Shown(NamedTuple):
    """Text, and how emphasis is taken off its lines."""

    text: str
    unmark: Unmark

    def plain(self) -> str:
        """The text with no emphasis."""
        if self.unmark is from_text:
            return self.text
        return "\n".join(self.unmark(line.strip()) for line in self.text.split("\n"))


def shown(document: Document, collector: Collector, *, keeps_markup: bool = False) -> Shown:
    """The text of `document`, without what only a program reads. That goes into the ledger."""
    ledger = collector.ledger

    def unseen(marks: re.Match[str]) -> str:
        ledger.drop("invisible_marks", marks[0])
        return ""

    text = document.text
    if not text.isascii() or any(mark in text for mark in "\x1b\x02\x03"):
        text = _UNSEEN.sub(unseen, text)
    if keeps_markup:
        return Shown(without_front_matter(text, collector), from_text)
    text = _without_link_targets(text, ledger)
    ledger.exempt(["amp"])  # Markdown may write & as an entity.
    if document.extracted:
        return Shown(text, from_converted)
    text = without_front_matter(text, collector)
    if document.format == "xml" or names_speakers(text):
        return Shown(without_elements(text, ledger), from_text)
    if document.format == "markdown":
        return Shown(without_styling(text, ledger), from_markdown)
    return Shown(text, from_text)


def _without_link_targets(text: str, ledger: Ledger) -> str:
    """`text` without the addresses that times link to, or the anchors of headings."""

    def unlinked(link: re.Match[str]) -> str:
        ledger.drop("markup", link["target"])
        clock = link["clock"]  # Some notes write it as 1.14.00.
        return f"[{clock if ':' in clock else clock.replace('.', ':')}]"

    def without_anchor(heading: re.Match[str]) -> str:
        ledger.drop("markup", heading["anchor"])
        return heading["title"]

    if "](" in text or "] (" in text:
        text = _LINKED_CLOCK.sub(unlinked, text)
    return _HEADING_ANCHOR.sub(without_anchor, text) if "{#" in text else text
