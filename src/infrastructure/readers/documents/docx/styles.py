"""What Word's styles say about a paragraph or a run."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from .....domain.reading.content.inline import BOLD, HIDDEN, ITALIC, LOWERED, RAISED, STRUCK, Look
from ..converted.xml import attribute, number

_SWITCHES = {"b": BOLD, "i": ITALIC, "strike": STRUCK, "dstrike": STRUCK, "vanish": HIDDEN}
_SHIFTS = {"superscript": RAISED, "subscript": LOWERED}
_HEADING = re.compile(r"heading ?([1-9])")
_QUOTES = ("quote", "intense quote", "block text", "quotations")
_LISTINGS = ("source code", "html preformatted", "preformatted text", "code")
_HALF_POINTS = re.compile(r"(-?\d{1,5}(?:\.\d{1,9})?)(pt)?")
_TRUE = ("1", "true", "on")
_BODY_LEVEL = 9
_LONGEST_CHAIN = 32


class ParagraphKind(NamedTuple):
    """What a paragraph is."""

    level: int = 0
    list_id: str = ""
    list_level: int = 0
    is_quoted: bool = False
    is_code: bool = False
    look: Look = Look()


class Elevation(NamedTuple):
    """How far above its line a run is set, and how large, in half points."""

    rise: float = 0
    size: float = 20


def is_on(switch: Element | None) -> bool:
    """Whether a property that is on by standing there is on."""
    return switch is not None and attribute(switch, "val") not in ("0", "false", "off")


class WordStyles:
    """The styles of one file, with what each inherits."""

    def __init__(self, root: Element) -> None:
        self._styles = {attribute(style, "styleId"): style for style in root.iter("style")}
        self._roles: dict[str, ParagraphKind] = {}
        self._usual_place = _moved(Elevation(), root.find("docDefaults/rPrDefault/rPr"))
        self._usual_style = ""
        for name, style in self._styles.items():
            if attribute(style, "type") == "paragraph" and attribute(style, "default") in _TRUE:
                self._usual_style = name
        self.has_positions = next(root.iter("position"), None) is not None

    def role(self, properties: Element | None) -> ParagraphKind:
        """What a paragraph with these properties is."""
        if properties is None:
            return ParagraphKind()
        name = attribute(properties.find("pStyle"), "val")
        if name not in self._roles:
            role = _named(ParagraphKind(), name)
            for style in self._chain(name):
                role = _with(_named(role, attribute(style.find("name"), "val")), style.find("pPr"))
                role = role._replace(look=_changed(role.look, style.find("rPr")))
            self._roles[name] = role
        return _with(self._roles[name], properties)

    def look(self, properties: Element | None, inherited: Look) -> Look:
        """How a run with these properties is set."""
        if properties is None:
            return inherited
        for style in self._chain(attribute(properties.find("rStyle"), "val")):
            inherited = _changed(inherited, style.find("rPr"))
        return _changed(inherited, properties)

    def paragraph_place(self, properties: Element | None) -> Elevation:
        """What the runs of a paragraph with these properties inherit."""
        style = None if properties is None else properties.find("pStyle")
        return self._styled(self._usual_place, attribute(style, "val", self._usual_style))

    def place(self, properties: Element | None, inherited: Elevation) -> Elevation:
        """How high a run with these properties stands."""
        if properties is None:
            return inherited
        name = attribute(properties.find("rStyle"), "val")
        return _moved(self._styled(inherited, name), properties)

    def _styled(self, place: Elevation, name: str) -> Elevation:
        for style in self._chain(name):
            place = _moved(place, style.find("rPr"))
        return place

    def _chain(self, name: str) -> Iterator[Element]:
        """A style after those that it is based on."""
        chain: list[Element] = []
        while name in self._styles and len(chain) < _LONGEST_CHAIN:
            chain.append(self._styles[name])
            name = attribute(chain[-1].find("basedOn"), "val")
        return reversed(chain)


def _named(role: ParagraphKind, name: str) -> ParagraphKind:
    name = name.lower()
    if heading := _HEADING.fullmatch(name):
        return role._replace(level=int(heading[1]))
    if name == "title":
        return role._replace(level=1)
    if name in _QUOTES or name in _LISTINGS:
        return role._replace(is_quoted=name in _QUOTES, is_code=name in _LISTINGS)
    return role


def _with(role: ParagraphKind, properties: Element | None) -> ParagraphKind:
    for setting in properties if properties is not None else ():
        if setting.tag == "outlineLvl":
            level = number(setting, "val", _BODY_LEVEL)
            role = role._replace(level=level + 1 if level < _BODY_LEVEL else 0)
        elif setting.tag == "numPr":
            role = role._replace(
                list_id=attribute(setting.find("numId"), "val", role.list_id),
                list_level=min(number(setting.find("ilvl"), "val", role.list_level), 8),
            )
    return role


def _moved(place: Elevation, properties: Element | None) -> Elevation:
    for setting in properties if properties is not None else ():
        if setting.tag in ("position", "sz") and (
            found := _HALF_POINTS.fullmatch(attribute(setting, "val"))
        ):
            value = float(found[1]) * (2 if found[2] else 1)
            place = (
                Elevation(place.rise, value)
                if setting.tag == "sz"
                else Elevation(value, place.size)
            )
    return place


def _changed(look: Look, properties: Element | None) -> Look:
    style, font = look
    for setting in properties if properties is not None else ():
        if flag := _SWITCHES.get(setting.tag):
            is_second_switch = setting.tag == "dstrike"
            style = style | flag if is_on(setting) else style if is_second_switch else style & ~flag
        elif setting.tag == "vertAlign":
            style = style & ~(RAISED | LOWERED) | _SHIFTS.get(attribute(setting, "val"), 0)
        elif setting.tag == "rFonts":
            font = attribute(setting, "ascii", font)
    return Look(style, font)
