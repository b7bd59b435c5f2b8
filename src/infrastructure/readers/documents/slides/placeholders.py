"""What a shape on a PowerPoint slide inherits from the slide's layout and master."""

from collections import Counter
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from .....domain.reading.content.parts import Paragraph
from ..converted.counting import numeral
from ..converted.drawings import drawn_paragraph
from ..converted.xml import attribute, number
from .arrangement import Placement

_BULLETS = ("buNone", "buChar", "buBlip", "buAutoNum")
_BODIES = ("body", "obj")
# By how the name of a scheme starts, and by how it ends.
_SYSTEMS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I", "circleNumWdB": "❶"}
_SYSTEMS |= {"circleNum": "①", "arabicDb": "１", "ea1": "一", "arabic1": "أ", "arabic2": "ا"}
_SYSTEMS |= {"hebrew2": "א", "thaiAlpha": "ก", "thaiNum": "๑", "hindiAlpha1": "क"}
_SYSTEMS |= {"hindiAlpha": "अ", "hindiNum": "१"}
_PATTERNS = {"ParenR": "{})", "ParenBoth": "({})", "Plain": "{}", "Minus": "{}-", "": "{}."}


def role_of(shape: Element) -> str:
    """The type of placeholder that `shape` is, if it is one."""
    holder = shape.find("*/nvPr/ph")
    return "" if holder is None else holder.get("type", "body")


class Template:
    """A slide's layout and that layout's master, as far as the file has them."""

    def __init__(self, roots: Sequence[Element] = (), *, has_bullets: bool = True) -> None:
        self._holders = [[s for s in root.iter("sp") if role_of(s)] for root in roots]
        self._body_styles = [s for root in roots for s in root.findall("txStyles/bodyStyle")]
        self._has_bullets = has_bullets

    def frame(self, shape: Element) -> Placement | None:
        """Where `shape` stands."""
        for each in self._lineage(shape):
            for place in [*each.findall("xfrm"), *each.findall("*/xfrm")]:
                corner, extent = place.find("off"), place.find("ext")
                values = [attribute(corner, "x"), attribute(corner, "y")]
                values += [attribute(extent, "cx"), attribute(extent, "cy")]
                if all(value.removeprefix("-").isdecimal() for value in values):
                    return Placement(*map(float, values))
        return None

    def size(self, shape: Element) -> float:
        """The size of the type that `shape` starts in, in points. 0 if nothing says so."""
        inherited = (style.find("lvl1pPr/defRPr") for style in self._list_styles(shape))
        first = next((p for p in shape.iterfind("txBody/p") if p.find("r") is not None), shape)
        run = first.find("r")
        settings = [None if run is None else run.find("rPr"), first.find("pPr/defRPr"), *inherited]
        return next(filter(None, (number(each, "sz", 0) for each in settings)), 0) / 100

    def paragraphs(self, shape: Element) -> Iterator[Paragraph]:
        """The paragraphs of `shape`, with their bullets and numbers."""
        styles, counts = self._list_styles(shape), Counter[tuple[int, str, int]]()
        usual = "-" if self._has_bullets and role_of(shape) in _BODIES else ""
        for element in shape.findall("txBody/p"):
            if (found := drawn_paragraph(element)) is None:
                continue
            level = min(number(element.find("pPr"), "lvl", 0), 8)
            settings = element.findall("pPr/*")
            settings += [each for style in styles for each in style.findall(f"lvl{level + 1}pPr/*")]
            bullet = next((each for each in settings if each.tag in _BULLETS), None)
            key = level, attribute(bullet, "type"), number(bullet, "startAt", 1)
            counts = Counter({k: n for k, n in counts.items() if k[0] < level or k == key})
            marker = usual if bullet is None else "" if bullet.tag == "buNone" else "-"
            if bullet is not None and bullet.tag == "buAutoNum":
                marker = _marker(key[1], key[2] + counts[key])
                counts[key] += 1
            yield found._replace(marker=marker, depth=level + 1) if marker else found

    def _list_styles(self, shape: Element) -> list[Element]:
        own = [style for each in self._lineage(shape) for style in each.findall("txBody/lstStyle")]
        return own + self._body_styles if role_of(shape) in _BODIES else own

    def _lineage(self, shape: Element) -> list[Element]:
        """`shape`, its layout's placeholder of the same index, and the master's of that type."""
        lineage = [shape]
        for holders, key in zip(self._holders, (_index_of, role_of), strict=False):
            if role_of(shape):
                lineage += [holder for holder in holders if key(holder) == key(lineage[-1])][:1]
        return lineage


def _index_of(shape: Element) -> str:
    return attribute(shape.find("*/nvPr/ph"), "idx", "0")


def _marker(scheme: str, value: int) -> str:
    system = next((sample for name, sample in _SYSTEMS.items() if scheme.startswith(name)), "1")
    pattern = next(pattern for name, pattern in _PATTERNS.items() if scheme.endswith(name))
    return pattern.format(numeral(value, system))
