"""Text as it is compared when someone looks for it."""

import re
import unicodedata
from collections.abc import Iterable

# Accents, and the vowels that Hebrew and Arabic mostly leave out. Other scripts spell with marks.
_OPTIONAL_MARKS = re.compile(
    "(?!(?<=и)\u0306)"  # Russian endings turn on й.
    "[\u00ad\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u0640\u064b-\u065f\u0670\u200b-\u200f\u2060]"
)
# Letters that Unicode does not take apart, and the punctuation that keyboards lack.
_PLAIN = {
    **dict(zip("łøđħŧıðς’‘ʼ“”", "lodhtidσ'''\"\"", strict=True)),
    "æ": "ae",
    "œ": "oe",
    "þ": "th",
    **dict.fromkeys("‐–—−", "-"),
}
_NOT_PLAIN = re.compile(f"[{''.join(_PLAIN)}]")
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[A-Za-z]")


def plain(text: str) -> str:
    """`text` without case, accents or typographic variants."""
    if text.isascii():
        return text.lower()
    bare = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", _NOT_PLAIN.sub(lambda found: _PLAIN[found[0]], bare))


def folded(text: str) -> str:
    """Return `plain(text)`, with one space for any hyphens and whitespace between words."""
    text = plain(text)
    return " ".join(text.replace("-", " ").split()) or text.strip()


def names_matching(wanted: str, names: Iterable[str]) -> set[str]:
    """The names that are `wanted`; failing that, those that have it as a part."""
    wanted, by_name = folded(wanted), {name: folded(name) for name in names}
    part = re.compile(rf"(?<!\w){re.escape(wanted)}(?!\w)")
    exact = {name for name, form in by_name.items() if form == wanted}
    return exact or {name for name, form in by_name.items() if wanted and part.search(form)}
