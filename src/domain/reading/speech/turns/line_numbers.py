"""The numbers in the margin of a court's transcript."""

import re
from itertools import islice, pairwise

from ...content.ledger import Ledger
from ..lines import filled_lines

_NUMBER = re.compile(r"[ \t\f]*+(\d{1,6})(?:[.)]?[ \t]++(?!(?:min|sec|[hms])\b|[-–—|:])|$)")
_LINES_TO_JUDGE = 200
_FEWEST_LINES = 5
_MIN_COUNTING_SHARE = 0.75


def without_line_numbers(text: str, ledger: Ledger) -> str:
    """`text` with no numbers in its margin, if most lines count up."""
    top = [_number(line.text) for line in islice(filled_lines(text), _LINES_TO_JUDGE)]
    counting = sum(above + 1 == below for above, below in pairwise(top))
    if counting < max(_FEWEST_LINES, _MIN_COUNTING_SHARE * len(top)):
        return text
    lines = text.split("\n")
    numbered = [(at, number) for at, line in enumerate(lines) if (number := _number(line)) >= 0]
    # A number that is out of step is somebody's words, or a page's.
    margin = {
        at
        for above, below in pairwise(numbered)
        if above[1] + 1 == below[1]
        for at in (above[0], below[0])
    }
    for at in sorted(margin):
        rest = _NUMBER.sub("", lines[at], count=1)
        ledger.drop("line_numbers", lines[at].removesuffix(rest), amount=1)
        lines[at] = rest
    return "\n".join(lines)


def _number(line: str) -> int:
    """Negative, and never one below a line's number, if there is none."""
    match = _NUMBER.match(line)
    return int(match[1]) if match else -2
