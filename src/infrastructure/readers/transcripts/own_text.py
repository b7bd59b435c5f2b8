"""The text of each family of transcripts, without any of its reader's choices."""

import re
from collections.abc import Iterator

from ....domain.reading.content.conservation import Compared, OwnText
from ....domain.reading.speech.cues.payload import decode_entities
from ..formats import FAMILIES
from ..input_file import InputFile
from .json_values import strings_in

# Times, settings, tags, and a cue's number or id directly above its timing.
_TIME = r"\d[\d:.]*+(?:,\d{1,3}+(?!:))?"
_NOT_SPOKEN = re.compile(
    rf"""^(?:[\da-fA-F/-]++\n(?=[\d:.,]++\ -->))?
         [^\S\n]*+\[?{_TIME}[^\S\n]*+(?:--&gt;|[-–—\ ]*+[>→,])[^\S\n]*+{_TIME}\]?
         (?:[^\S\n]++\w++:\S++)*+
    | ^\ufeff?WEBVTT | \{{\\[^{{}}]*+\}}""",
    re.MULTILINE | re.VERBOSE,
)
_TAG = re.compile(r"<[^<>\n]*+>")
_DIALOGUE = re.compile(r"^\s*+Dialogue:(.*)", re.MULTILINE)
_ASS_SYNTAX = re.compile(r"\{[^{}]*+\}|(\\[Nnh])")
_TTML_SYNTAX = re.compile(
    r"<((?:\w+:)?(?:head|metadata))\b[^<>]*+(?<!/)>.*?</\1>|<!--.*?-->|</?(?:\w+:)?(?:span|s)\b[^<>]*+>",
    re.DOTALL,
)


def own_text(file: InputFile, name: str) -> Iterator[OwnText]:
    """The words of a transcript in the format `name`. Most other marks in it are syntax."""
    family, text = FAMILIES[name], file.text
    place = "line {}"
    if family == "json":
        place, text = "string {}", "\n".join(_strings(file))
    elif family == "cues":
        text = _NOT_SPOKEN.sub(lambda found: "\n" if "\n" in found[0] else "", text)
        text = decode_entities(
            _TAG.sub(lambda tag: " " if tag[0].lower().startswith(("<br", "<v")) else "", text)
        )
    elif family == "ass":
        lines = "\n".join(_DIALOGUE.findall(text))
        place, text = "dialogue {}", _ASS_SYNTAX.sub(lambda found: " " if found[1] else "", lines)
    elif family == "ttml":
        text = re.sub(r"<[^<>]*+>", " ", _TTML_SYNTAX.sub("", text))
        text = _TAG.sub("", decode_entities(decode_entities(text)))
    yield OwnText(place, text, Compared.WORDS)


def _strings(file: InputFile) -> Iterator[str]:
    from .json_reader import parsed

    return (text.replace("\n", " ") for text in strings_in(file.once(parsed)))
