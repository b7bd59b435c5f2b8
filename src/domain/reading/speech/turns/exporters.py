"""The lines that Teams, Meet and Otter add to every transcript."""

import re
from collections.abc import Collection

from ..names import is_full_name

_EXPORTER_LINE = re.compile(
    r"""[#*_\ ]*+(?: (?P<name>[^:]{1,80})\ (?:started|stopped)\ transcription
    | (?:Transcription|Meeting)\ ended\ after\ \d+:\d\d:\d\d
    | This\ editable\ transcript\ was\ computer\ generated\ .{0,150}
    | Transcribed\ by\ \S{0,20}otter\.ai\S{0,60} )\W{0,6}""",
    re.VERBOSE,
)


def is_exporter_line(text: str, speakers: Collection[str] = ()) -> bool:
    """Whether `text` is such a line."""
    found = _EXPORTER_LINE.fullmatch(text) if "ranscri" in text or " ended " in text else None
    if found is None:
        return False
    name = found["name"]  # Unless it is one, somebody said "I think we stopped transcription".
    return name is None or name in speakers or is_full_name(name)
