"""Word endings, taken off by the Snowball stemmers."""

import re
import threading
from typing import cast

_local = threading.local()  # A stemmer must not be shared between threads.
# Snowball gives these endings different stems, or knows them only with their accents.
_ACCENTED_ENDINGS = {
    "french": (re.compile(r"(?<=..)ees?$"), "ée"),
    "portuguese": (re.compile(r"(?<=.)(?:[aoãõ]es|ao)$"), "ão"),
}


def stem(words: list[str], language: str) -> list[str]:
    """The stem of each word. A word that is all ending stays as it is."""
    if (stemmer := getattr(_local, language, None)) is None:
        from Stemmer import Stemmer

        stemmer = Stemmer(language, 0)  # Its callers remember words themselves.
        setattr(_local, language, stemmer)
    if language in _ACCENTED_ENDINGS:
        ending, simplest = _ACCENTED_ENDINGS[language]
        words = [ending.sub(simplest, word) for word in words]
    stems = cast(list[str], stemmer.stemWords(words))
    return stems if all(stems) else [s or word for s, word in zip(stems, words, strict=True)]
