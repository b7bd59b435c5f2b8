"""HTML in Markdown, and elements that hold a turn, rewritten as the text that they stand for.

Every line stays where it is, so warnings name the right one.
"""

import html
import re

_CODE = r"(?P<code>^ {0,3}```(?s:.*?)(?:^ {0,3}```|\Z)|`[^`\n]++`)"
_INLINE = "a b cite dd dt em font i li mark p small span strong sub sup time u".replace(" ", "|")
_PAIR = rf"<(?P<tag>{_INLINE})(?: [^<>\n]*+)?>(?P<inner>[^<\n]*+)</(?P=tag)>"
# People also speak of tags, so one with no partner on its line counts only at an end of the line.
_BLOCK = r"(?:blockquote|details|div|dl|ol|p|section|ul)"
_EDGE = (
    rf"^[ \t]*+<{_BLOCK}(?: [^<>\n]*+)?>(?! )"
    rf"|(?:</{_BLOCK}>|<br ?/?>|^<!--[^<>\n]*+>)(?=[ \t]*+$)"
)
_PAIRS = re.compile(f"{_CODE}|{_PAIR}", re.MULTILINE)
_EDGES = re.compile(f"{_CODE}|{_EDGE}", re.MULTILINE)
_MAX_NESTED_TAGS = 3

_TURN = re.compile(
    rf"{_CODE}|^[ \t]*+<(?P<tag>[\w:-]++)"
    r'(?P<attributes>(?=[^<>\n]*? (?:speaker|who)=")[^<>\n]*+)(?<!/)>',
    re.MULTILINE,
)
_ATTRIBUTE = re.compile(r' (\w++)="([^"]*+)"')
_STARTS = ("start", "begin", "timestamp", "time")
_LONE_TAG = re.compile(r"^[ \t]*+<[^<>\n]++>[ \t]*+$", re.MULTILINE)


def without_html(text: str) -> str:
    """Markdown with its tags taken off, and those for bold as `**`."""
    if "</" not in text and "<br" not in text and "<!--" not in text:
        return text
    for _ in range(_MAX_NESTED_TAGS):
        text = _PAIRS.sub(_inner, text)
    return _EDGES.sub(lambda found: found["code"] or "", text)


def has_turn_elements(text: str) -> bool:
    """Whether elements such as `<turn speaker="Ann" start="0:05">` recur."""
    may_have = ' speaker="' in text or ' who="' in text
    return may_have and sum(bool(found["tag"]) for found in _TURN.finditer(text)) > 1


def with_openers(text: str) -> str:
    """`text` with `[0:05] Ann:` in place of each such element's tags."""
    tags = {found["tag"] for found in _TURN.finditer(text)}
    text = _LONE_TAG.sub("", _TURN.sub(_opener, text))
    return html.unescape(re.sub(r"</([\w:-]++)>", lambda end: end[0] * (end[1] not in tags), text))


def _inner(pair: re.Match[str]) -> str:
    if pair["code"]:
        return pair["code"]
    inner = pair["inner"]
    is_bold = pair["tag"] in ("b", "strong") and inner.strip()
    return inner.replace(inner.strip(), f"**{inner.strip()}**") if is_bold else inner


def _opener(element: re.Match[str]) -> str:
    if element["code"]:
        return element["code"]
    values = dict(_ATTRIBUTE.findall(element["attributes"]))
    name = (values.get("speaker") or values.get("who", "")).removeprefix("#")
    start = next(filter(None, map(values.get, _STARTS)), None)
    times = (f"{t}.0" if t.isdecimal() else t for t in (start, values.get("end")) if t)
    stamp = f"[{' - '.join(times)}] " if start else ""
    return f"{stamp}{name}: " if name else stamp
