"""Names that a full stop closes, as in plays and hearings: `HAMLET.` and `Mr. Ek of Ohio.`"""

import re

from .label_words import NOT_PEOPLE

_SHORT_TITLE = r"(?:Mrs?|Ms|Dr|Prof|Sen|Rep|Gen|Hon|Rev|St|MRS?|MS|DR|[A-Z])\."
_WORD = r"[A-ZÀ-ÖØ-ÞА-Я][\w'’-]*+"
_TITLED = re.compile(
    rf"(?:{_SHORT_TITLE}|Mme|Miss|Sir|Lord|Lady|Senator|Chair\w*|Secretary|Judge|Justice|General"
    r"|Admiral|Ambassador|Governor|Commissioner|Representative) |The (?:Chair|Clerk|Court|Witness)"
)
_NUMERAL = re.compile(r"[IVX]+|X?L[IVX]*")
_DIRECTIONS = frozenset(["act", "scene", "enter", "exit", "exeunt", "book", "canto", "volume"])

STOPPED_NAME = (
    rf"(?:{_SHORT_TITLE} |{_WORD} ){{0,4}}(?!{_SHORT_TITLE}){_WORD}"
    rf"(?: of {_WORD}(?: {_WORD})?)?(?=(?: \[[a-z]{{1,20}}\])?\.(?!\S))"
)
SCENE_HEADING = re.compile(r"(?:ACT|SCENE|Act|Scene) (?:[IVX]++|\d++)(?:[.:].{0,100})?")


def may_be_stopped_name(label: str) -> bool:
    """Whether `label` is neither a heading such as "SCENE II" nor a reply such as "Yes Sir"."""
    first = label.partition(" ")[0].lower()
    return not (first in NOT_PEOPLE or first in _DIRECTIONS or _NUMERAL.fullmatch(label))


def is_set_as_name(label: str) -> bool:
    """Whether capitals or a title tell `label` from a short sentence such as "Absolutely"."""
    last = label.rpartition(" ")[2]
    return (len(last) > 1 and last.isupper()) or _TITLED.match(label) is not None
