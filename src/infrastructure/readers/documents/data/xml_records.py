"""The elements of XML. Only tags are looked at, so no entity is expanded or fetched."""

import re

from .....domain.model.document import Document
from ...input_file import InputFile
from .nest import Nest, ill_formed

_MARKUP = re.compile(
    r"""<(?: !--.*?(?:-->|\Z) | !\[CDATA\[.*?(?:\]\]>|\Z) | [!?][^<>]*+
           | (?P<closes>/)?(?P<name>[^\s<>/]++)(?:[^<>"']++|"[^"<]*+"|'[^'<]*+')*+> )""",
    re.DOTALL | re.VERBOSE,
)


def read(file: InputFile) -> Document:
    """The file as XML."""
    text, nest = file.text, Nest(file.text)
    names: list[str] = []
    fault = None
    for tag in _MARKUP.finditer(text):
        closes, name = tag.groups()
        if name is None:
            continue
        if not closes:
            nest.open(tag.start(), name)
            names.append(name)
        if closes or text[tag.end() - 2] == "/":
            if fault is None and names[-1:] != [name]:
                fault = tag.start()
            if names:
                names.pop()
                nest.close(tag.end())
    if names and fault is None:
        fault = len(text.rstrip())
    return nest.document("xml", [] if fault is None else [ill_formed(text, fault, "XML")])
