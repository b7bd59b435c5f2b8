"""What shows that people are talking, in turns or in records, and what shows that a program is."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum
from itertools import repeat

HEAD_CHARS = 1 << 17
"""A document shows itself in its first pages, so its verdict does not grow with its size."""
OPENING_CHARS = 300
"""How much of a long turn is looked at."""

# Words for I, you, yes and thanks. They only add to the signs that need no language.
_PERSONAL_WORDS = frozenset(
    """i'm i've i'll me my you yeah yes okay ok thanks thank um uh oh hi hello sorry
    ich du danke ja je j'ai moi vous oui merci yo sí gracias eu sim obrigado grazie ik jag
    я мы да спасибо evet saya أنا نعم شكرا""".split()  # noqa: SIM905
)
_PERSONAL_SIGNS = re.compile(r"\bI [a-z]|[我你私僕]|はい|ね[。、]|요[.?,]|네,")
_NO_DIGITS = str.maketrans("", "", "0123456789")
_QUESTION = re.compile(r"[?？؟](?![\w=])")
_TOKEN_OF_A_PROGRAM = re.compile(
    r"\S*?(?:\d|\w[_=/\\@]\w|\w\.\w\w|::|\w\(|[{}<>|`$]|[a-z][A-Z]|--\w)\S*|\b[A-Z]{4,}\b"
)


class Verdict(Enum):
    """Whether a file is speech."""

    DOCUMENT = 0
    NEAR_THE_LINE = 1
    TRANSCRIPT = 2


def share(facts: Iterable[object]) -> float:
    """The share of `facts` that are true. 0 if there are none."""
    found = list(map(bool, facts))
    return sum(found) / len(found) if found else 0.0


def asks(text: str) -> bool:
    """Whether `text` holds a question."""
    return _QUESTION.search(text) is not None


def is_personal(text: str) -> bool:
    """Whether somebody speaks of themselves, agrees or thanks."""
    opening = text[:OPENING_CHARS]
    words = map(str.strip, opening.lower().replace("’", "'").split(), repeat(".,!?…"))
    return not _PERSONAL_WORDS.isdisjoint(words) or bool(_PERSONAL_SIGNS.search(opening))


def is_talk(texts: Sequence[str]) -> bool:
    """Whether many of `texts` ask or are personal."""
    return share(asks(text) or is_personal(text) for text in texts) >= 0.3


def program_share(texts: Sequence[str]) -> float:
    """The share of the characters that are in numbers, paths, identifiers and the like."""
    counts = Counter(" ".join([text[:OPENING_CHARS] for text in texts]).split())
    words = {word: count for word, count in counts.items() if "://" not in word}
    is_shouted = 2 * sum(n for word, n in words.items() if word.isupper()) > sum(words.values())
    sizes = {word: len(word) * count for word, count in words.items()}
    odd = (word for word in words if not (word.isalpha() and word.islower()))
    size = sum(sizes[w] for w in odd if _is_of_a_program(w.lower() if is_shouted else w))
    return size / (sum(sizes.values()) or 1)


def templated_share(texts: Sequence[str]) -> float:
    """The share of the different `texts` that differ from another only in their numbers."""
    different = set(texts)
    return 1 - len({text.translate(_NO_DIGITS) for text in different}) / len(different)


def _is_of_a_program(word: str) -> bool:
    return word.isascii() and _TOKEN_OF_A_PROGRAM.match(word) is not None
