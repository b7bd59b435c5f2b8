"""Links that Word stores as fields."""

import re
from xml.etree.ElementTree import Element

from ..converted.xml import attribute

_LINK = re.compile(r'\s*HYPERLINK\s+(?:"([^"]+)"|([^\s"\\]\S*))(?:.*?\\l\s+"([^"]+)")?', re.I)


def address_in(instruction: str) -> str:
    """Where a field leads, if it is a link out of the document."""
    if (found := _LINK.match(instruction)) is None:
        return ""
    return (found[1] or found[2]).replace("\\\\", "\\") + (f"#{found[3]}" if found[3] else "")


def with_fields_gathered(parent: Element) -> list[Element]:
    """The children of `parent`, with the result of each field as one `fldSimple`."""
    children: list[Element] = []
    # For each open field, where it begins among `children`.
    begins: list[int] = []
    for child in parent:
        children.append(child)
        for mark in child.iterfind("fldChar"):
            kind = attribute(mark, "fldCharType")
            if kind == "begin":
                begins.append(len(children) - 1)
            elif kind == "end" and begins:
                runs = children[(first := begins.pop()) :]
                words = (word.text or "" for run in runs for word in run.iterfind("instrText"))
                field = Element("fldSimple", instr="".join(words))
                field.extend(runs)
                children[first:] = [field]
    return children
