"""Printed signs that several layout rules look for."""

import re
import unicodedata
from itertools import pairwise

# Word draws its bullets from symbol fonts, whose glyphs are in the private use area.
BULLET = re.compile("[•◦▪▫■□●○‣⁃∙·➢➤►▶✓\uf000-\uf0ff] ?")
LETTER_BULLET = re.compile("o ")
LIST_MARK = re.compile(
    rf"{BULLET.pattern}|(?:[-–*]|\.\d\d?|\(?(?:\d{{1,3}}|[a-z]|[ivx]{{2,4}})[.)]) "
)
DOTTED_LINE = re.compile(r"\. ?\. ?\. ?\. ?\.|… ?… ?…|· ?· ?· ?· ?·")
WHOLE_DOTTED_LINE = re.compile(rf"(?:{DOTTED_LINE.pattern})(?: ?[.…·])*")
CURRENCY_SIGN = re.compile("[$€£¥]")
TICKED, UNTICKED = "[x]", "[ ]"
SENTENCE_END = re.compile(r"[.!?:;。！？][\"'”’)\]]*\d{0,2}$")
WORD = re.compile(r"[^\W\d_]{2}")
CAPTION = re.compile(
    r"(?i:fig(?:ure)?|tab(?:le(?:au)?|elle|ell?a|la)?|cuadro|exhibit|listing|chart)"
    r"\.? ?(?:[A-Z]{0,3}[-.–]?\d|[IVX]+\b)"
)
SECTION_NUMBER = re.compile(
    r"""(?: (?P<word> (?i:art(?:icle|ikel|ículo|icolo|\.)|section|sec\.|clause|chapter|chapitre
                        |kapitel|part|title|annex|appendix|schedule|item) | § ) \ ? )?
    (?P<number> \d{1,3}(?:\.\d{1,3})*(?(word)[A-Za-z]?) | [IVXL]{2,6} | [A-Z](?:\.\d{1,2})* )
    (?P<stop> [.:)]? ) \ """,
    re.VERBOSE,
)
# No label or cell ends in one of these.
OPEN_WORD = re.compile(
    "an?|the|of|[io]n|at|to|for|by|with|from|and|or|that|our|is|was|are|were"
    "|de[rs]?|die|das|und|von|mit|l[ea]s?|du|et|el|los|y|en"
)
HANGUL = re.compile("[가-힣]")
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_FIGURE = re.compile(
    r"[^\w]*(?:[A-Za-z]\W*)?\d(?:[\d\W]|[^\W\d](?![^\W\d]))*|[-–—−†‡#*.…]+|(?i:n\.?/?a\.?)|\([A-Z]\)"
)
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}


def roman_value(number: str) -> int:
    """The value of a roman numeral below 90."""
    digits = [_ROMAN[letter] for letter in number.lower()]
    return sum(-digit if digit < after else digit for digit, after in pairwise([*digits, 0]))


def is_caseless(character: str) -> bool:
    """Whether it is a letter of a script without capitals, such as Korean or Arabic."""
    return character >= "\u0590" and unicodedata.category(character) == "Lo"


def is_figure(text: str) -> bool:
    """Whether `text` is a number with any signs and note marks, or stands for a missing one."""
    return _FIGURE.fullmatch(text) is not None
