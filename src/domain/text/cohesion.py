"""Where to cut inside a paragraph, whose author marked no better place: where the subject turns."""

from ..packing.attempt import Finder

# Cuts in this last share of a chunk compete, but only a few, and not from far back.
_SHARE = 0.5
_FURTHEST = 1_000
_RIVALS = 4
# Words of more than four letters just after a cut are sought in the text just before it.
_BEFORE = 500
_AFTER = 200
_SHORT_WORD = 4


def weakest_link(text: str, find: Finder, start: int, low: int, high: int) -> int | None:
    """Of the last few cuts that `find` gives, the one across which the fewest long words recur.

    Such chunks are retrieved better. And since the text decides, not the distance from `start`,
    an edit moves fewer of the cuts after it.
    """
    last = find(low, high)
    if last is None:
        return None
    floor = max(low, high - min(int((high - start) * _SHARE), _FURTHEST))
    ends = [last]
    while len(ends) < _RIVALS and (earlier := find(floor, ends[-1] - 1)):
        ends.append(earlier)
    return last if len(ends) == 1 else min(ends, key=lambda end: _links(text, end))


def _links(text: str, cut: int) -> int:
    before = text[max(cut - _BEFORE, 0) : cut]
    after = text[cut : cut + _AFTER].split()
    return len({word for word in after if len(word) > _SHORT_WORD and word in before})
