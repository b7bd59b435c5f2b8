"""The numbers that Word shows in front of list items and headings. The file does not hold them."""

import re
from xml.etree.ElementTree import Element

from ..converted.counting import numeral
from ..converted.xml import attribute, number

SYSTEMS = (
    *(("decimal", "1"), ("upperRoman", "I"), ("lowerRoman", "i"), ("upperLetter", "A")),
    *(("lowerLetter", "a"), ("ordinal", "1st"), ("cardinalText", "One"), ("ordinalText", "First")),
    *(("hex", "1"), ("chicago", "*"), ("ideographDigital", "一〇"), ("japaneseCounting", "百一")),
    *(("aiueo", "ｱ"), ("iroha", "ｲ"), ("decimalFullWidth", "１"), ("decimalHalfWidth", "1")),
    *(("japaneseLegal", "壱"), ("japaneseDigitalTenThousand", "一〇")),
    *(("decimalEnclosedCircle", "①"), ("decimalFullWidth2", "１"), ("aiueoFullWidth", "ア")),
    *(("irohaFullWidth", "イ"), ("decimalZero", "01"), ("bullet", ""), ("ganada", "가")),
    *(("chosung", "ㄱ"), ("decimalEnclosedFullstop", "⒈"), ("decimalEnclosedParen", "⑴")),
    *(("decimalEnclosedCircleChinese", "①"), ("ideographEnclosedCircle", "㈠")),
    *(("ideographTraditional", "甲"), ("ideographZodiac", "子")),
    *(("ideographZodiacTraditional", "1"), ("taiwaneseCounting", "一")),
    *(("ideographLegalTraditional", "貳"), ("taiwaneseCountingThousand", "一")),
    *(("taiwaneseDigital", "一〇"), ("chineseCounting", "一"), ("chineseLegalSimplified", "壹")),
    *(("chineseCountingThousand", "一"), ("", "1"), ("koreanDigital", "일")),
    *(("koreanCounting", "일"), ("koreanLegal", "1"), ("koreanDigital2", "一〇")),
    *(("hebrew1", "יא"), ("arabicAlpha", "أ"), ("hebrew2", "א"), ("arabicAbjad", "ا")),
    *(("hindiVowels", "क"), ("hindiConsonants", "अ"), ("hindiNumbers", "१")),
    *(("hindiCounting", "1"), ("thaiLetters", "ก"), ("thaiNumbers", "๑"), ("thaiCounting", "1")),
    *(("vietnameseCounting", "1"), ("numberInDash", "1")),
    *(("russianLower", "а"), ("russianUpper", "А")),
)
"""Word's name for each way to count, with a sample. A DOC gives its place in this list."""
_SAMPLES = dict(SYSTEMS)
_PLACEHOLDER = re.compile(r"%([1-9])")
_LONGEST_PATTERN = 100


class Numbering:
    """Counts the items of each list, in the order in which they are asked for."""

    def __init__(self, root: Element) -> None:
        self._definitions = {attribute(d, "abstractNumId"): d for d in root.iter("abstractNum")}
        self._lists = {attribute(entry, "numId"): entry for entry in root.iter("num")}
        self._by_style = {
            attribute(link, "val"): name
            for name, definition in self._definitions.items()
            for link in definition.iter("styleLink")
        }
        self._opened: dict[str, tuple[dict[int, Element], dict[int, int]]] = {}
        self._counts: dict[str, dict[int, int]] = {}
        self._restarts: dict[tuple[str, int], int] = {}

    def next_marker(self, list_id: str, level: int) -> str:
        """The bullet or number of the next item. Empty if it has none."""
        if list_id not in self._lists:
            return ""
        if list_id not in self._opened:
            self._opened[list_id] = self._open(list_id)
        levels, counts = self._opened[list_id]
        if level not in levels or _setting(levels[level], "numFmt") == "bullet":
            return "-"

        def start(at: int) -> int:
            return number(levels[at].find("start"), "val", 1) if at in levels else 1

        def written(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            is_legal = levels[level].find("isLgl") is not None
            system = _system(levels[at]) if at in levels else "1"
            return system and numeral(counts[at], "1" if is_legal and system != "01" else system)

        following = counts[level] + 1 if level in counts else start(level)
        counts[level] = self._restarts.pop((list_id, level), following)
        for at in range(9):
            if at <= level:
                counts.setdefault(at, start(at))
            elif at not in levels or level < number(levels[at].find("lvlRestart"), "val", at):
                counts.pop(at, None)
        pattern = _setting(levels[level], "lvlText")[:_LONGEST_PATTERN]
        return _PLACEHOLDER.sub(lambda p: written(p) if int(p[1]) <= level + 1 else "", pattern)

    def _open(self, list_id: str) -> tuple[dict[int, Element], dict[int, int]]:
        """Lists with one definition count on from each other, unless one says where it starts."""
        entry = self._lists[list_id]
        name = _setting(entry, "abstractNumId")
        definition = self._definitions.get(name, entry)
        name = self._by_style.get(_setting(definition, "numStyleLink"), name)
        levels = [*self._definitions.get(name, entry).iter("lvl"), *entry.iter("lvl")]
        for override in entry.iter("lvlOverride"):
            if (restart := override.find("startOverride")) is not None:
                self._restarts[list_id, number(override, "ilvl", 0)] = number(restart, "val", 1)
        return {number(e, "ilvl", 0): e for e in levels}, self._counts.setdefault(name, {})


def _system(level: Element) -> str:
    """A sample of the level's numerals, or nothing if it shows none."""
    name = _setting(level, "numFmt")
    if name == "custom":  # Such as "001, 002, 003, ...".
        return attribute(level.find("numFmt"), "format").partition(",")[0][:10] or "1"
    return "" if name == "none" else _SAMPLES.get(name) or "1"


def _setting(element: Element, name: str) -> str:
    return attribute(element.find(name), "val")
