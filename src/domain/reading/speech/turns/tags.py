"""HTML in Markdown, and the elements of XML, rewritten as the text that they stand for.

Every line stays where it is, so warnings name the right one.
"""

import html
import re

from ...content.ledger import Ledger
from .rows import SOFT_BREAK

_CODE = r"(?P<code>^ {0,3}```(?s:.*?)(?:^ {0,3}```|\Z)|`[^`\n]++`)"
# Tags that change what a text means, such as `sup` and `del`, stay. People also speak of tags, so
# one with no partner on its line counts only at an end of the line.
_BLOCK = r"(?:blockquote|details|div|dl|ol|p|section|ul)"
_STYLING = re.compile(
    rf"{_CODE}|<(?P<tag>a|b|cite|dd|dt|em|font|i|li|mark|p|small|span|strong|time|u)"
    r"(?: [^<>\n]*+)?>(?P<inner>(?:[^<\n]++|</?(?:sup|sub|del|s)>)*+)</(?P=tag)>"
    rf"|^[ \t]*+<{_BLOCK}(?: [^<>\n]*+)?>(?! )"
    rf"|(?:</{_BLOCK}>|<br ?/?>|^<!--[^<>\n]*+>)(?=[ \t]*+$)",
    re.MULTILINE,
)
_DEEPEST_STYLING = 3
_SPEAKER = re.compile(r' (?:speaker(?:_?name)?|who)="#?([^"]*+)"')
_TIME = re.compile(r' (?:start|begin|timestamp|time)="([^"]++)"(?:[^<>]*? end="([^"]++)")?')
_TAGS = re.compile(r"<!\[CDATA\[(.*?)\]\]>|(?:<(?!!\[)[/!?\w][^<>]*+>[ \t]*+)++", re.DOTALL)


def without_styling(text: str, ledger: Ledger) -> str:
    """Markdown with its tags taken off, and those for bold as `**`."""

    def inner(found: re.Match[str]) -> str:
        if found["code"]:
            return found["code"]
        words = found["inner"] or ""
        ledger.drop("markup", found[0].replace(words, " ", 1) if words else found[0])
        is_bold = found["tag"] in ("b", "strong") and words.strip()
        return words.replace(words.strip(), f"**{words.strip()}**") if is_bold else words

    if "</" in text or "<br" in text or "<!--" in text:
        for _ in range(_DEEPEST_STYLING):
            text = _STYLING.sub(inner, text)
    return text


def names_speakers(text: str) -> bool:
    """Whether elements such as `<turn speaker="Ann" start="0:05">` open two lines or more."""
    may_have = " speaker" in text or ' who="' in text
    lines = text.split("\n") if may_have and "```" not in text else ()
    return sum(line.lstrip()[:1] == "<" and bool(_SPEAKER.search(line)) for line in lines) > 1


def without_elements(text: str, ledger: Ledger) -> str:
    """XML with a row for each element of text, and `[0:05] Ann:` for one that names its speaker."""

    def replaced(tags: re.Match[str]) -> str:
        if tags[1] is not None:
            return html.escape(tags[1])
        ledger.drop("markup", tags[0])
        breaks = "\n" * tags[0].count("\n")
        if speaker := _SPEAKER.search(tags[0]):
            time = _TIME.search(tags[0])
            times = [f"{t}.0" if t.isdecimal() else t for t in time.groups() if t] if time else []
            stamp = f"[{' - '.join(times)}] " if times else ""
            return breaks + SOFT_BREAK + stamp + (f"{speaker[1]}: " if speaker[1] else "")
        # A lone tag within a sentence is styling.
        space = " " if tags[0].endswith(" ") else ""
        return breaks or (SOFT_BREAK if tags[0].count("<") > 1 else space)

    return html.unescape(_TAGS.sub(replaced, text))
