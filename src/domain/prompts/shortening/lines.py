"""A text with only its most telling lines, and a note at each gap."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise, zip_longest

from ...base.text.boundaries import last_grapheme, outside_number
from ...base.text.folding import COLOUR_CODE
from ...base.wording import counted
from ...model.budget import CHARACTERS_PER_TOKEN
from . import ranking

# A longer line is taken in parts, of about as many characters as the budget has tokens.
_SHORTEST_PART, _LONGEST_PART = 120, 400
# Of the budget: what the start and the end each get before errors do.
_EDGE_SHARE = 0.07
_LINES_AROUND = 3
_MOST_LINES_PER_TOKEN = 4


def gap_note(count: int, noun: str) -> str:
    """Return the note that stands for `count` things which were left out."""
    return f"[{counted(count, noun)} left out]"


class LineShortener:
    """Puts the lines of a text in order of importance, and renders the first of them."""

    def __init__(self, text: str, query: str | None, max_tokens: int) -> None:
        longest = min(max(max_tokens, _SHORTEST_PART), _LONGEST_PART)
        self._text = text
        self._lines = _lines_in_parts(text, longest)
        self._starts = list(accumulate(map(len, self._lines), initial=0))
        self._order = list(
            dict.fromkeys(chain.from_iterable(self._by_importance(query, max_tokens)))
        )
        self.sizes = list(accumulate(len(self._lines[index]) for index in self._order))
        """The sizes at which `render` cuts no line short."""

    def render(self, size: int) -> str:
        """Return the `size` most important characters in their order, with a note at each gap."""
        whole = bisect_right(self.sizes, size)
        spans = [(self._starts[index], self._starts[index + 1]) for index in self._order[:whole]]
        if whole < len(self._order):
            spans += self._start_of(
                self._order[whole], size - (self.sizes[whole - 1] if whole else 0)
            )
        pieces, position = [], 0
        for start, end in [*sorted(spans), (len(self._text), len(self._text))]:
            pieces += [self._gap(position, start), self._text[start:end]]
            position = end
        return "".join(pieces)

    def _by_importance(self, query: str | None, max_tokens: int) -> Iterator[Sequence[int]]:
        lines, last = self._lines, len(self._lines) - 1
        if "\x1b" in self._text:
            lines = [COLOUR_CODE.sub("", line) for line in lines]
        patterns = ranking.patterns_of(lines)
        asked = ranking.in_turns(ranking.matching(lines, query), patterns)
        changes = self._changes_by_file(lines)
        errors = ranking.with_errors(lines)
        if changes:  # In code, an error is only a word.
            in_hunks = _in_hunks(lines)
            errors = [index for index in errors if index not in in_hunks]
        firsts = {ranking.words_of(lines[index]): index for index in reversed(errors)}
        distinct_errors = ranking.in_turns(sorted(firsts.values()), patterns)
        visible_end = bisect_left(self._starts, len(self._text.rstrip())) - 1

        yield [0, *range(max(visible_end, 0), last + 1)]
        yield _alternating(asked[:1], distinct_errors[-1:], distinct_errors[:1])
        edge = int(_EDGE_SHARE * CHARACTERS_PER_TOKEN * max_tokens)
        head = range(bisect_right(self._starts, edge) - 1)
        yield _alternating(
            head, range(last, bisect_left(self._starts, len(self._text) - edge) - 1, -1)
        )
        yield asked
        yield distinct_errors
        yield changes or ranking.unusual(lines, patterns)
        for distance in range(1, _LINES_AROUND + 1):
            near = (
                n + step for n in chain(asked, distinct_errors) for step in (distance, -distance)
            )
            yield [index for index in near if 0 <= index <= last]
        yield errors
        reach = min(last // 2 + 1, _MOST_LINES_PER_TOKEN * max_tokens)
        yield _alternating(range(last, last - reach, -1), range(reach))

    def _changes_by_file(self, lines: Sequence[str]) -> list[int]:
        """Return the lines that tell what a diff changes, a line of each file in turn."""
        if "@@ -" not in self._text:
            return []
        heads = [n for n, line in enumerate(lines) if line.startswith("diff --git ")] or [
            n for n, (a, b) in enumerate(pairwise(lines)) if a[:4] == "+++ " and b[:3] == "@@ "
        ]
        changed = (
            n
            for n, line in enumerate(lines)
            if line.startswith(("+", "-")) and not line.startswith(("+++ ", "--- "))
        )
        files = [bisect_right(heads, index) for index in range(len(lines))]
        return [*heads, *ranking.in_turns(changed, files)] if heads else []

    def _start_of(self, index: int, length: int) -> list[tuple[int, int]]:
        line = self._lines[index]
        end = outside_number(line, last_grapheme(line, 0, length, anchor=0) or 0)
        return [(self._starts[index], self._starts[index] + end)] if end else []

    def _gap(self, start: int, end: int) -> str:
        """Return the note for `text[start:end]`, or that text itself if it is no longer."""
        text = self._text
        if start == end:
            return ""
        opens_line = start == 0 or text[start - 1] == "\n"
        closing = "\n" if text[end - 1] == "\n" else ""
        if opens_line and (closing or end == len(text)):
            note = gap_note(text.count("\n", start, end - 1) + 1, "line") + closing
        else:
            note = gap_note(end - start - len(closing), "character") + closing
        return note if len(note) < end - start else text[start:end]


def _in_hunks(lines: Sequence[str]) -> set[int]:
    """Return the indexes of the lines of a diff's hunks."""
    inside, is_open, before = set(), False, "\n"
    for index, line in enumerate(lines):
        if before.endswith("\n"):  # Otherwise this is a later part of a long line.
            is_open = line.startswith("@@ ") or (is_open and line[:1] in " +-\\\n")
        if is_open:
            inside.add(index)
        before = line
    return inside


def _lines_in_parts(text: str, longest: int) -> list[str]:
    """Return the lines with their ends. A long one is parted after a space, or outside a number."""
    part = rf"[^\n]{{0,{longest}}}+(?:\n|\Z)|[^\n]{{1,{longest}}}\s|[^\n]{{1,{longest}}}+[\d.]*+"
    return list(filter(None, re.findall(part, text)))


def _alternating(*sequences: Sequence[int]) -> list[int]:
    """Return the first of each sequence, then the second of each, and so on."""
    return [each for row in zip_longest(*sequences) for each in row if each is not None]
