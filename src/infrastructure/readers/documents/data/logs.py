"""The entries of a log. A stack trace, or any line with no stamp, belongs to the one above."""

import re

from .....domain.model.document import Document
from ...input_file import InputFile
from .nest import Nest

_COLOUR = r"(?:\x1b\[[\d;]*+m)*+"
_STAMPED = re.compile(
    rf"""{_COLOUR} (?: \{{" | [\[<]?+ {_COLOUR}
      (?: TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|SEVERE|CRITICAL|FATAL|[VDIWEF](?=/\w) ) \b
    | (?! \s | Caused\ by | [\w.$]*(?:Error|Exception)\b ) [^\n]{{0,60}}?
      (?: \d:\d\d:\d\d | \d{{4}}[-/.]\d\d[-/.]\d\d
        | (?<![^\[\n])\ *+\d++\.\d{{3}} | ^\d{{6}}\ \d{{6}} ) )""",
    re.VERBOSE | re.MULTILINE,
)
_GOES_ON = re.compile(
    rf"""{_COLOUR} (?: [\s)\]}}] | Traceback\ \( | Caused\ by | During\ handling | The\ above\ exc
    | at\ | \.\.\. | goroutine\ \d | [\w.$]*(?:Error|Exception|Interrupt)\b )""",
    re.VERBOSE,
)
_LINE = re.compile(r"^[^\n]*?\S", re.MULTILINE)


def read(file: InputFile) -> Document:
    """The file as a log."""
    text, nest = file.text, Nest(file.text)
    in_stamped = False
    for line in _LINE.finditer(text):
        start = line.start()
        is_stamped = _STAMPED.match(text, start) is not None
        if is_stamped or not nest.depth or not (in_stamped or _GOES_ON.match(text, start)):
            nest.close_to(0, start)
            nest.open(start)
            in_stamped = is_stamped
    return nest.document("log")
