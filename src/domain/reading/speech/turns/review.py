"""Holds the turns against the file: what was left inside them that looks like an opening?"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from ..names import is_common, is_phrase, may_be_label
from .openings import Opening, Shape
from .tally import Candidate

_FEWEST_REPEATS = 3


def missed_openings(
    unopened: Sequence[Candidate], shape: Shape | None, speakers: Collection[str]
) -> list[int]:
    """The lines inside turns that name a speaker, or have a label that comes again and again."""
    found = [(c.row.number, o) for c in unopened if c.row.bullet == 0 for o in _labels(c)]
    counts = Counter((opening.shape, opening.name) for _, opening in found)
    has_times = bool(shape and shape.time)

    def is_missed(opening: Opening) -> bool:
        name, count = opening.name or "", counts[opening.shape, opening.name]
        if has_times and not opening.start:  # A message may quote a name, or paste fields.
            return name in speakers and count >= _FEWEST_REPEATS
        is_alike = opening.shape.name == "<{}>" or (has_times and opening.shape == shape)
        if name in speakers or (is_alike and not is_phrase(name)):
            return True
        return count >= _FEWEST_REPEATS and not (is_common(name) or is_phrase(name))

    return sorted({line for line, opening in found if is_missed(opening)})


def count_fields(unopened: Sequence[Candidate]) -> int:
    """How many rows inside turns have such a label as `Subject:`."""
    return sum(any(is_common(o.name or "") for o in _labels(each)) for each in unopened)


def _labels(candidate: Candidate) -> Iterator[Opening]:
    for opening in candidate.openings:
        shape = opening.shape
        is_in_sentence = shape.time == "after" and not (shape.alone or shape.separator == ":")
        is_marked = shape.is_marked and shape.time not in ("above", "below")
        if opening.name and is_marked and not is_in_sentence and may_be_label(opening.name):
            yield opening
