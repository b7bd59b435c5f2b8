"""Groups of chunks that the page counts and can filter by, such as the tiny ones."""

from collections.abc import Sequence
from typing import NamedTuple

from ...application.output.index import ChunkIndex
from .sizes import Gauge, with_status
from .wording import CUT_WORDS


class Selection(NamedTuple):
    """A group of chunks, which the address `#show-KEY` shows."""

    key: str
    label: str
    chunks: list[int]
    """Chunk indexes, from 0."""
    of_cuts: bool = False
    """Whether the group is of the cuts after these chunks."""


def selections_of(index: ChunkIndex, gauges: Sequence[Gauge]) -> dict[str, Selection]:
    """Return the groups that are not empty, by key."""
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
