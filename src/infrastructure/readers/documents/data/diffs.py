"""The files of a diff, and the hunks of each."""

import codecs
import re

from .....domain.model.document import Document
from ...input_file import InputFile
from .nest import Nest

_PATH = r'"(?:[^"\\\n]|\\.)*+"|[^\t\r\n]++'
_OPENER = re.compile(
    rf"""^(?: (?: diff\ (?P<command>[^\r\n]++) | Index:\ (?P<indexed>[^\r\n]++) )
            | (?:---|\*\*\*)\ (?P<old>{_PATH})[^\n]*+\n(?:\+\+\+|---)\ (?P<new>{_PATH})
            | (?P<hunk>@@++\ -\d++(?:,(?P<removed>\d{{1,9}}))?\ | \*{{15}})
            | (?P<commit>(?:From|commit)\ [0-9a-f]{{40}}) )""",
    re.MULTILINE | re.VERBOSE,
)
_GIT_PATHS = re.compile(r'.*? ("?[b-z]/.*)')
_OLD_LINE = re.compile(r"\n(?:[+\\][^\n]*+\n)*+(?:[- ][^\n]*+|\r?(?=\n))")


def read(file: InputFile) -> Document:
    """The file as a unified or context diff."""
    text, nest = file.text, Nest(file.text)
    position, awaits_paths = 0, False
    while found := _OPENER.search(text, position):
        awaits_paths &= text.find("\nBinary ", position, found.start()) < 0
        start, position = found.span()
        if found["hunk"]:
            nest.close_to(1, start)
            nest.open(start)
            position = _past_old_lines(text, position, int(found["removed"] or 0))
        elif not (awaits_paths and found["old"]):
            nest.close_to(0, start)
            if not found["commit"]:
                nest.open(start, _name(found))
        awaits_paths = bool(found["command"] or found["indexed"])
    return nest.document("diff")


def _past_old_lines(text: str, position: int, count: int) -> int:
    """A removed line that starts with two dashes would pass for a file's header."""
    position = max(text.find("\n", position), position)
    while count and (line := _OLD_LINE.match(text, position)):
        position, count = line.end(), count - 1
    return position


def _name(found: re.Match[str]) -> str:
    if command := found["command"]:
        paths = _GIT_PATHS.fullmatch(command)
        path = paths[1] if paths else command.rpartition(" ")[2]
    else:
        path = found["indexed"] or found["old" if found["new"] == "/dev/null" else "new"]
    if path.startswith('"'):
        path = re.sub(r"(?:\\[0-3][0-7]{2})+", _from_octal, path.strip('"'))
    return path[2:] if path[:2] in ("a/", "b/") else path


def _from_octal(escapes: re.Match[str]) -> str:
    return codecs.decode(escapes[0], "unicode_escape").encode("latin-1").decode(errors="replace")
