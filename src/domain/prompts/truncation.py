"""Keeping as much of the start of a text as fits."""

from collections.abc import Callable, Mapping
from functools import partial

from ..base.text import boundaries
from ..base.text.fences import close_fence
from ..cutting.packing.attempt import Attempt, Cut
from ..cutting.packing.fitting import Packer, size_within
from ..model.budget import CHARACTERS_PER_TOKEN, Limit, Measure, TokenBudget, whole_number

ITEM_SHARE = 4
"""An item may take one part in this many of its source's budget."""
BARE_NOTE = "[truncated]"

_LINE_CUT_SHARE = 0.8
# A whole word can cost less than its first letters, so a longer prefix may fit after all.
_LOOKAHEAD = 24


def estimate_tokens(text: str) -> int:
    """A rough count that needs no tokenizer: a token per four characters, rounded down."""
    return len(text) // CHARACTERS_PER_TOKEN


def truncate(text: str, max_tokens: int, measure: Measure) -> str:
    """The longest prefix that fits, cut back to a newline if one lies in its last fifth.

    The prefix never ends inside a number.
    """
    limit = Limit(measure, whole_number(max_tokens, "max_tokens", 0))
    return text[: _prefix_end(text, limit, lambda end: text[:end])]


def cap_item(content: str, source_budget: int, note: str, measure: Measure) -> tuple[str, bool]:
    """`content` within a quarter of `source_budget`, note included, and whether it was cut."""
    limit = Limit(measure, whole_number(source_budget, "source_budget", 0) // ITEM_SHARE)
    if size_within(content, limit) is not None:
        return content, False
    for marker in (note, BARE_NOTE):
        if limit.admits(measure.count(marker)):
            render = partial(with_note, content, marker)
            return render(_prefix_end(content, limit, render)), True
    return content[: _prefix_end(content, limit, lambda end: content[:end])], True


def truncation_note(source: str | None, metadata: Mapping[str, object]) -> str:
    """The note that says where the rest of a truncated item is."""
    if source == "code" and metadata.get("file_path"):
        parts = [metadata["file_path"], metadata.get("start_line")]
        where = ":".join(str(part) for part in parts if part is not None)
    elif source in ("experience", "experiences") and metadata.get("id") is not None:
        where = f"experience {metadata['id']}"
    else:
        return BARE_NOTE
    return f"[truncated: see {' '.join(where.splitlines())}]"


def with_note(content: str, note: str, end: int) -> str:
    """`content` up to `end`, with any open fence closed, and then `note`."""
    return f"{close_fence(content[:end])}\n{note}" if end else note


def _prefix_end(text: str, limit: Limit, render: Callable[[int], str]) -> int:
    packer = Packer(TokenBudget(limit))
    last_grapheme = partial(boundaries.last_grapheme, text, anchor=0)

    def fits(end: int) -> bool:
        return packer.admits(render(end))

    first = boundaries.grapheme_end(text, 0, len(text)) if text else 0
    piece = packer.fit(Attempt(0, first, len(text), render, [Cut(last_grapheme)]))
    end = piece.end if piece and boundaries.is_grapheme_boundary(text, piece.end, 0) else 0
    longer = range(min(end + _LOOKAHEAD, len(text)), end, -1)
    end = next((n for n in longer if last_grapheme(n - 1, n) and fits(n)), end)
    if end == len(text):
        return end
    newline = text.rfind("\n", 0, end)
    if newline > end * _LINE_CUT_SHARE:
        line_end = len(text[:newline].removesuffix("\r"))
        if fits(line_end):
            return line_end
    # A shorter text can cost more, so whatever is cut back to is measured too.
    while (whole := boundaries.outside_number(text, end)) != end or (end and not fits(end)):
        end = whole if whole != end else last_grapheme(0, end - 1) or 0
    return end
