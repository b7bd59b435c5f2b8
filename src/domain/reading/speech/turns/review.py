"""Holds the turns against the file: what was left inside them that looks like an opening?"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from ..names import is_common, is_phrase, may_be_label
from .label_counts import ParsedRow
from .openings import OpeningStyle, TurnOpening

_FEWEST_REPEATS = 3


def missed_openings(
    unopened: Sequence[ParsedRow], style: OpeningStyle | None, speakers: Collection[str]
) -> list[int]:
    """The lines inside turns that name a speaker, or have a label that comes again and again."""
    found = [(c.row.number, o) for c in unopened if c.row.bullet == 0 for o in _labels(c)]
    counts = Counter((opening.style, opening.name) for _, opening in found)
    has_times = bool(style and style.time)

    def is_missed(opening: TurnOpening) -> bool:
        name, count = opening.name or "", counts[opening.style, opening.name]
        if has_times and not opening.start:  # A message may quote a name, or paste fields.
            return name in speakers and count >= _FEWEST_REPEATS
        is_alike = opening.style.name == "<{}>" or (has_times and opening.style == style)
        if name in speakers or (is_alike and not is_phrase(name)):
            return True
        return count >= _FEWEST_REPEATS and not (is_common(name) or is_phrase(name))

    return sorted({line for line, opening in found if is_missed(opening)})


def count_fields(unopened: Sequence[ParsedRow]) -> int:
    """How many rows inside turns have such a label as `Subject:`."""
    return sum(any(is_common(o.name or "") for o in _labels(each)) for each in unopened)


def _labels(parsed: ParsedRow) -> Iterator[TurnOpening]:
    for opening in parsed.openings:
        style = opening.style
        is_in_sentence = style.time == "after" and not (style.alone or style.separator == ":")
        is_marked = style.is_marked and style.time not in ("above", "below")
        if opening.name and is_marked and not is_in_sentence and may_be_label(opening.name):
            yield opening
