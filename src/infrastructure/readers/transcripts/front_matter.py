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


def without_front_matter(text: str, draft: Draft) -> str:
    """`text` with blank lines in place of the block, whose title and date go to `draft`."""
    block = _BLOCK.match(text)
    if block is None or not _KEY.search(fields := block[2]):
        return text
    if title := _TITLE.search(fields):
        draft.title = title[1].strip().strip("\"'")[:MAX_TITLE_CHARS] or None
    if date := _DATE.search(fields):
        draft.date = date[1]
    draft.drop("front_matter", sum(1 for line in fields.split("\n") if line.strip()))
    return "\n" * block[0].count("\n") + text[block.end() :]
