"""The sets of chunks that the page counts, each of which it can also show."""

from collections.abc import Sequence
from typing import NamedTuple

from ...application.output.index import ChunkIndex
from .sizes import Gauge, with_status
from .wording import CUT_WORDS


class Selection(NamedTuple):
    """What the address `#show-KEY` leads to."""

    key: str
    label: str
    chunks: list[int]
    """From 0."""
    of_cuts: bool = False
    """Whether it means the cut after each of them."""


def selections_of(index: ChunkIndex, gauges: Sequence[Gauge]) -> dict[str, Selection]:
    """Those that are not empty, by key."""
    target, cuts = gauges[0], [entry.cut for entry in index.chunks]
    least = target.tiny_below
    selections = [
        Selection("over", "over a ceiling", with_status(gauges, "over")),
        Selection("past", "past the target", with_status(gauges, "past")),
        Selection("tiny", "tiny", [n for n, size in enumerate(target.sizes) if size < least]),
        *(
            Selection(f"cut-{kind}", words, [n for n, cut in enumerate(cuts) if cut == kind], True)
            for kind, words in CUT_WORDS.items()
        ),
    ]
    return {selection.key: selection for selection in selections if selection.chunks}
