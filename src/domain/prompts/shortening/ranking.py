"""Which of many lines or records matter: those asked about, errors, and the unusual ones."""

import math
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate, compress, count

from ...model.budget import utf8

_QUERY_WORD = re.compile(r"\w[\w.-]*\w|\w")
# A line that scores less than this share of the best matches only the query's common words.
_LEAST_MATCH = 0.5

_NOT_NONE = r"(?!\w*[\"']?\s*[:=]\s*(?:0\b|null|none|false|\[\]|''|\"\"))"
# Each starts with plain letters, so it is found many times quicker than `_ERROR` is.
_HINTS = [
    re.compile(word + _NOT_NONE)
    for word in (
        *("err", "fail", "fatal", "panic", "exception", "traceback", "critical", "denied"),
        *(
            "refused",
            "timed out",
            "segmentation",
            "aborted",
            "killed",
            "not ok",
            "cannot",
            "\ne   ",
        ),
    )
]
_AROUND_HINT = 30
_ERROR = re.compile(
    r"\b(?:ERR(?:OR)?|FAIL(?:ED|URE)?|FATAL|PANIC|CRITICAL|Traceback|Segmentation fault|Killed)\b"
    r"|(?:Error|Exception)\b(?![\"'])|^E {3}|^not ok\b"
    r"|(?i:(?<![\w/.-])(?<!\b0 )(?<!\bno )(?:errors?|fail(?:ed|ures?)|fatal|panic(?:ked)?|exception"
    r"|denied|refused|timed out|aborted|cannot)\b"
    r"(?![/.-]\w))",
    re.MULTILINE,
)

# Letters stay, each digit becomes a 0, and all else but the NUL between lines becomes a space.
_WORDS_ONLY = bytes(
    b if b > 0x7F or not b or chr(b).isalpha() else ord("0" if chr(b).isdigit() else " ")
    for b in range(256)
)
# A word is part of a line's pattern, and not one of its values, if this share of lines have it.
_COMMON_SHARE = 0.02
_UNUSUAL_SHARE = 0.01
_UNUSUAL_COUNT = 2


def matching(texts: Sequence[str], query: str | None) -> list[int]:
    """Return the indexes of the `texts` that match `query`, the best first."""
    words = dict.fromkeys(_QUERY_WORD.findall((query or "").casefold()))
    folded = [text.casefold() for text in texts] if words else []
    scores: dict[int, float] = defaultdict(float)
    for word in words:
        # A number must match whole. A word may have an ending.
        whole = re.compile(
            rf"(?<![^\W_]){re.escape(word)}" + (r"(?!\d)" if word[-1].isdigit() else "")
        )
        holders = [n for n, text in enumerate(folded) if word in text]
        holders = [n for n in holders if whole.search(folded[n])] or holders
        for index in holders:
            scores[index] += math.log((len(texts) + 1) / len(holders))
    least = _LEAST_MATCH * max(scores.values(), default=0)
    return sorted((n for n in scores if scores[n] >= least), key=lambda n: (-scores[n], n))


def with_errors(texts: Sequence[str]) -> list[int]:
    """Return the indexes of the `texts` that report an error, in order."""
    joined = "\n".join(["", *texts])
    starts = list(accumulate((len(text) + 1 for text in texts), initial=1))
    lower = joined.encode("ascii", "replace").lower().decode()
    found = set()
    for hint in (hint for pattern in _HINTS for hint in pattern.finditer(lower)):
        index = bisect_right(starts, hint.end() - 1) - 1
        start = max(hint.start() - _AROUND_HINT, starts[index])
        end = min(hint.end() + _AROUND_HINT, starts[index + 1])
        if index not in found and _ERROR.search(joined, start, end):
            found.add(index)
    return sorted(found)


def words_of(text: str) -> bytes:
    """Return what two lines share if they differ only in their numbers, ids and signs."""
    return b" ".join(word for word in utf8(text).translate(_WORDS_ONLY).split() if b"0" not in word)


def patterns_of(texts: Sequence[str]) -> list[bytes]:
    """Return for each text its common words alone, so that lines of one kind are alike."""
    joined = "\0".join(texts)
    if joined.count("\0") >= len(texts):
        joined = "\0".join(text.replace("\0", " ") for text in texts)
    plain = utf8(joined).translate(_WORDS_ONLY)
    lines = plain.split(b"\0")
    counts = Counter(plain.replace(b"\0", b" ").split())
    least = max(_COMMON_SHARE * len(texts), _UNUSUAL_COUNT + 1)
    common = {word for word, times in counts.items() if times >= least and b"0" not in word}
    patterns = {line: b" ".join(filter(common.__contains__, line.split())) for line in set(lines)}
    return list(map(patterns.__getitem__, lines))


def unusual(texts: Sequence[str], patterns: Sequence[bytes]) -> list[int]:
    """Return the indexes of the few texts unlike the rest, the rarest first. Prose has none."""
    # A line with no common word has the pattern of a blank one.
    counts = Counter(compress(patterns, map(str.strip, texts)))
    most = max(_UNUSUAL_SHARE * len(texts), _UNUSUAL_COUNT)
    is_rare = {pattern for pattern, times in counts.items() if times <= most}.__contains__
    rare = [n for n in compress(count(), map(is_rare, patterns)) if texts[n].strip()]
    if 4 * len(rare) > len(texts):
        return []
    return in_turns(sorted(rare, key=lambda n: counts[patterns[n]]), patterns)


def in_turns(indexes: Iterable[int], kinds: Sequence[Hashable]) -> list[int]:
    """Return `indexes` with the first of each kind first, then the second of each, and so on."""
    seen: Counter[Hashable] = Counter()

    def turn(index: int) -> int:
        seen[kinds[index]] += 1
        return seen[kinds[index]]

    return sorted(indexes, key=turn)
