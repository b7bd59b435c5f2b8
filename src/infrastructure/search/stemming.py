"""Word endings, taken off by the Snowball stemmers."""

import threading
from typing import cast

_local = threading.local()  # A stemmer must not be shared between threads.


def stem(words: list[str], language: str) -> list[str]:
    """The stem of each word. A word that is all ending stays as it is."""
    if (stemmer := getattr(_local, language, None)) is None:
        from Stemmer import Stemmer

        stemmer = Stemmer(language, 100_000)
        setattr(_local, language, stemmer)
    stems = cast(list[str], stemmer.stemWords(words))
    return stems if all(stems) else [s or word for s, word in zip(stems, words, strict=True)]
