"""The block of metadata that site generators put above a text."""

import re

from .draft import MAX_TITLE_CHARS, Draft

_BLOCK = re.compile(r"\s*+(---|\+\+\+)[ \t]*+\n((?s:.*?))\n(?:\1|\.\.\.)[ \t]*+(?=\n|\Z)")
# Turns between two rules look much the same, but their labels are names.
_KEY = re.compile(r"^(?:[a-z][\w-]*+|Title|Date) ?[:=]", re.MULTILINE)
_TITLE = re.compile(r"^title ?[:=][ \t]*+(?![|>])(.+)", re.MULTILINE | re.IGNORECASE)
_DATE = re.compile(
    r"""^(?:\w*date\w*|published\w*) ?[:=][ "']*+(\d{4}-\d\d-\d\d)""", re.MULTILINE | re.IGNORECASE
)
_SPEECH = re.compile(r"^transcript: *+[|>][-+]?(?:\n(?:[ \t].*+|$))++", re.MULTILINE)


def without_front_matter(text: str, draft: Draft) -> str:
    """`text` with blank lines in place of the block, whose title and date go to `draft`."""
    block = _BLOCK.match(text)
    if block is None or not _KEY.search(fields := block[2]):
        return text
    if title := _TITLE.search(fields):
        draft.title = title[1].strip().strip("\"'")[:MAX_TITLE_CHARS] or None
    if date := _DATE.search(fields):
        draft.date = date[1]
    # Some sites keep the whole transcript in a field.
    field = _SPEECH.search(text, *block.span(2))
    speech = field[0][field[0].index("\n") :] if field else ""
    above = text.count("\n", 0, field.start()) if field else 0
    below = block[0].count("\n") - above - speech.count("\n")
    draft.drop("front_matter", _filled(fields) - _filled(speech))
    return "\n" * above + speech + "\n" * below + text[block.end() :]


def _filled(lines: str) -> int:
    return sum(1 for line in lines.split("\n") if line.strip())
