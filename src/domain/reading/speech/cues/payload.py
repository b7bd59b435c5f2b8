"""Tags and entities inside a cue. Only known tags go, so `a < b and c > d` stays whole."""

import html
import re
from html.entities import html5

from ..times.clock import CLOCK

VoicedLine = tuple[str | None, str]
"""A speaker, if one is known, and a line of what they say."""

_CLASSES = r"(?:\.[\w#-]++)*+"
_VOICE = re.compile(rf"(?:^- ?)?<v{_CLASSES}(?:[ \t\xa0]([^<>]{{0,200}}))?>", re.MULTILINE)
_LINE_BREAK = re.compile(r"\n|<br ?/?>", re.IGNORECASE)
_STYLING = re.compile(
    rf"""</?(?:[bcisuv]|em|strong|ruby|rt|lang|font|span){_CLASSES}>
    | <lang{_CLASSES}\ [\w-]++>
    | <(?:font|span)\ +[\w-]++\ *=[^<>]{{0,200}}>
    | <{CLOCK}>                 # the time of a word
    | \{{\\[^{{}}]{{1,200}}\}}  # an ASS override""",
    re.IGNORECASE | re.VERBOSE,
)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|(?P<name>\w{2,31}));")
_PLAIN_VOICE = re.compile(r"<v ([^\s<>&][^<>&\n]{0,199})>([^\n]*)")
_SPACES = re.compile(r"  +")


def voiced_lines(payload: str, speaker: str | None = None) -> list[VoicedLine]:
    """The plain lines of a cue. `speaker` holds until a voice tag names another."""
    # Most cues are one line, with a voice or nothing around it.
    voiced = _PLAIN_VOICE.fullmatch(payload)
    line = voiced[2].removesuffix("</v>") if voiced else payload
    if not ("<" in line or "\n" in line or "&" in line or "{" in line):
        line = line.strip()
        return [(voiced[1].strip() if voiced else speaker, line)] if line else []
    lines: list[VoicedLine] = []
    # Splitting on a pattern with one group alternates text and voice.
    for index, piece in enumerate(_VOICE.split(payload)):
        if index % 2:
            speaker = decode_entities(piece or "").strip() or None
        elif piece:
            lines += [(speaker, text) for text in map(_plain, _LINE_BREAK.split(piece)) if text]
    return lines


def _plain(line: str) -> str:
    if "<" in line or "{" in line:
        line = _SPACES.sub(" ", _STYLING.sub("", line))
    return decode_entities(line).strip()


def decode_entities(text: str) -> str:
    """`text` with the character for each entity that a semicolon ends."""
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    # `html.unescape` would also find "&not" at the start of "&notes;".
    if entity["name"]:
        return html5.get(entity["name"] + ";", entity[0])
    return html.unescape(entity[0])
