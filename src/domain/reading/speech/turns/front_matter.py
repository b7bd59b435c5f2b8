"""The block of metadata that site generators put above a text."""

import re

from ..collector import Collector

# Turns between two rules look much the same, but their labels are names.
_BLOCK = re.compile(
    r"\s*+(---|\+\+\+)[ \t]*+\n(?=\s*+(?:#.*+\s++)*+(?:[a-z][\w-]*+|Title|Date) ?[:=])"
    r"(?s:.*?)\n(?:\1|\.\.\.)[ \t]*+(?=\n|\Z)"
)
_FIELD = re.compile(r"""([\w-]++) ?[:=][ \t]*+(?:[|>][-+]?$)?["']?(.*?)["']?\s*+$""")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_FEWEST_WORDS_OF_PROSE = 8


def without_front_matter(text: str, collector: Collector) -> str:
    """`text` with blank lines in place of the block. Prose in it, such as a summary, stays."""
    block = _BLOCK.match(text)
    if block is None:
        return text
    kept, key = [], ""
    for line in block[0].split("\n"):
        field = _FIELD.match(line)
        key, value = (field[1].lower(), field[2]) if field else (key, line)
        if field and ("date" in key or "published" in key) and (day := _DAY.match(value)):
            collector.date = collector.date or day[0]
        is_title = bool(field and value) and key == "title" and collector.take_title(value)
        is_rule = line.strip() in ("---", "+++", "...")
        is_prose = key == "transcript" or value.count(" ") + 1 >= _FEWEST_WORDS_OF_PROSE
        if is_prose and not (is_title or is_rule):
            collector.ledger.account_for(field[1] if field else "")
            kept.append(value)
        else:
            collector.ledger.drop(
                "front_matter", line, amount=1 if line.strip() and not is_rule else 0
            )
            kept.append("")
    return "\n".join(kept) + text[block.end() :]
