"""What to look for in place of a word that occurs nowhere."""

from collections.abc import Iterable

_SHORTEST = 4
_LONG_WORD = 6
_TWO_SLIPS_FROM = 9
_MOST_SPELLINGS = 8
# A word that is this much of the one asked for lacks only a prefix or an ending.
_LEAST_CORE = 0.7


def pieces_of(word: str) -> list[str]:
    """Return parts of `word`, of which any word that is near it or holds it has at least one."""
    if len(word) < _SHORTEST or any(map(str.isdigit, word)):
        return []
    if len(word) < _LONG_WORD:
        return [word[:2], word[-2:], word[0] + word[2] + word[1], word[:1] + word[2:]]
    third = len(word) // 3
    return [word[:third], word[third : 2 * third], word[2 * third :]]


def nearest(word: str, root: str, known: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Pick from `known` spellings and terms those nearest to `word`, and compounds that hold it.

    `root` is the word without its ending. The result has a spelling for each term.
    """
    most = 2 if len(word) >= _TWO_SLIPS_FROM else 1
    slipped, holding = [], []
    for spelling, term in known:
        if _holds(spelling, word) or (len(root) >= _LONG_WORD and _holds(term, root)):
            holding.append((len(spelling), spelling, term))
        elif len(word) >= _LONG_WORD or spelling[0] == word[0]:
            slips = _slips(word, spelling, most)
            if len(root) >= _LONG_WORD:
                slips = min(slips, most + 1 if _slips(root, term, 1) > 1 else 1.5)
            if slips <= max(most, 1.5):
                slipped.append((slips, spelling, term))
            elif len(spelling) >= _LEAST_CORE * len(word) and _holds(word, spelling):
                slipped.append((most + 1, spelling, term))
    fewest = min(slipped, default=(0,))[0]
    found: dict[str, str] = {}
    for _, spelling, term in [*(s for s in sorted(slipped) if s[0] == fewest), *sorted(holding)]:
        if len(found) < _MOST_SPELLINGS:
            found.setdefault(term, spelling)
    return found


def _holds(whole: str, part: str) -> bool:
    """Whether `whole` holds `part`. A short part must open or close it, to rule out chance."""
    if len(part) >= _LONG_WORD:
        return part in whole
    return len(part) >= _SHORTEST and (whole.startswith(part) or whole.endswith(part))


def _slips(one: str, other: str, most: int) -> float:
    """Count the letters to add, drop, change or swap. A count past `most` is not exact."""
    if abs(len(one) - len(other)) > most:
        return 3
    same = next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)
    if same is None:
        return abs(len(one) - len(other))
    if not most:
        return 3
    one, other = one[same:], other[same:]
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return 1 + min(_slips(a, b, most - 1) for a, b in rests)
