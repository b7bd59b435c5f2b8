"""Word endings, taken off by the Snowball stemmers."""

import re
import threading
from typing import cast

_local = threading.local()  # A stemmer must not be shared between threads.
# Words come without accents, and Snowball knows these endings only with them.
_ACCENTED_ENDINGS = {
    "french": (re.compile(r"(?<=..)ees?$"), "e"),
    "portuguese": (re.compile(r"(?<=.)[ao]es$"), "ao"),
}


def stem(words: list[str], language: str) -> list[str]:
    """The stem of each word. A word that is all ending stays as it is."""
    if (stemmer := getattr(_local, language, None)) is None:
        from Stemmer import Stemmer

        stemmer = Stemmer(language, 100_000)
        setattr(_local, language, stemmer)
    if language in _ACCENTED_ENDINGS:
        ending, simplest = _ACCENTED_ENDINGS[language]
        words = [ending.sub(simplest, word) for word in words]
    stems = cast(list[str], stemmer.stemWords(words))
    return stems if all(stems) else [s or word for s, word in zip(stems, words, strict=True)]
