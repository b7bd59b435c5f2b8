"""The members and items of JSON and JSON Lines. No value is built, so only offsets take memory."""

import json
import re

from .....domain.model.document import Document
from ...input_file import InputFile
from .nest import Nest, ill_formed

_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_GAP = r"(?:\s++|//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z))*+"
# A value after its key, or the end of a container. Either takes the comma after it.
_STEP = re.compile(
    rf"""[\s,\ufeff]*+ (?P<start>) {_GAP}
    (?: (?P<closer>[\]}}]) (?:\s*+,)?
      | (?: (?P<key>{_STRING}) \s*+ : {_GAP} )?
        (?: (?P<opener>[\[{{]) | (?: {_STRING} | [^\s,\[\]{{}}"]++ | (?=[\]}},]) ) (?:\s*+,)? )
      | \Z )""",
    re.VERBOSE,
)
_LONGEST_KEY = 1000


def read(file: InputFile, format: str) -> Document:
    """The file as JSON, or as any number of JSON values one after another."""
    text, nest = file.text, Nest(file.text)
    closers: list[str] = []
    counts = [0]
    fault = None
    for step in _STEP.finditer(text):
        start, key, opener, closer = step.start("start"), *step.group("key", "opener", "closer")
        if closer:
            if fault is None and closers[-1:] != [closer]:
                fault = start
            if closers:
                closers.pop(), counts.pop()
                nest.close(step.end())
        elif start < step.end():
            index = f"[{counts[-1]}]" if opener and closers else ""
            nest.open(start, _name(key) if key else index)
            counts[-1] += 1
            if opener:
                closers.append("]" if opener == "[" else "}")
                counts.append(0)
            else:
                nest.close(step.end())
    if closers and fault is None:
        fault = len(text.rstrip())
    return nest.document(format, [] if fault is None else [ill_formed(text, fault, "JSON")])


def _name(key: str) -> str:
    if "\\" in key and len(key) < _LONGEST_KEY:
        try:
            return str(json.loads(key)).encode(errors="replace").decode()
        except ValueError:
            pass
    return key[1:-1]
