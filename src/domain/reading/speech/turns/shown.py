"""A document's text as somebody sees it. Every line stays where it is."""

import re
from typing import NamedTuple

from ....model.document import Document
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

    def unlinked(link: re.Match[str]) -> str:
        """Notes link a time to the recording, and some write it as 1.14.00."""
        ledger.drop("markup", link["target"])
        return f"[{link['clock'] if ':' in link['clock'] else link['clock'].replace('.', ':')}]"

    text = document.text
    if not text.isascii() or any(mark in text for mark in "\x1b\x02\x03"):
        text = _UNSEEN.sub(unseen, text)
    if keeps_markup:
        return Shown(without_front_matter(text, collector), from_text)
    if "](" in text or "] (" in text:
        text = _LINKED_CLOCK.sub(unlinked, text)
    ledger.exempt(["amp"])  # Markdown may write & as an entity.
    if document.extracted:
        return Shown(text, from_converted)
    text = without_front_matter(text, collector)
    if document.format == "xml" or names_speakers(text):
        return Shown(without_elements(text, ledger), from_text)
    if document.format == "markdown":
        return Shown(without_styling(text, ledger), from_markdown)
    return Shown(text, from_text)
