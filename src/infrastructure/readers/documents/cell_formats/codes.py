"""The grammar of a format code."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(
    r"""  "(?P<quoted>[^"]*)" | \\(?P<escaped>.) | (?P<padding>[_*].)
    | \[(?P<elapsed>h+|m+|s+)\] | \[(?P<condition>(?:<>|[<>]=?|=)\ *-?(?:\d+\.?\d*|\.\d+))\]
    | \[\$(?P<currency>[^\]-]*)(?:-[^\]]*)?\] | \[(?P<colour>[^\]]*)\]
    | (?P<general>General|G/標準|G/通用格式|G/표준) | (?P<text>@) | (?P<noon>AM/PM|A/P|上午/下午)
    | (?P<exponent>(?<=[0\#?.])E[+-]) | (?P<calendar>B[12])
    | (?P<field>y+|m+|d+|h+|s+|e+|g+|b+|a{3,})
    | (?P<digit>[0\#?]) | (?P<point>\.) | (?P<comma>,) | (?P<percent>%) | (?P<slash>/)
    | (?P<end>;) | (?P<unclosed>["\[]) | (?P<literal>.)""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_LITERAL = ("quoted", "escaped", "currency")
_LOCALE = re.compile(r"\$[^\]-]*-([0-9a-f]{1,8})\]", re.IGNORECASE)
_LANGUAGES = {"ja-jp": 0x411, "ko-kr": 0x412, "zh-cn": 0x804, "zh-tw": 0x404}
_LONGEST_CODE = 255


class NotUnderstoodError(Exception):
    """A code says something that cannot be followed for certain."""


class CodePiece(NamedTuple):
    """A piece of a code. Its `kind` is the name of a group in the grammar."""

    kind: str
    text: str


class FormatSection(NamedTuple):
    """What stands between two semicolons."""

    tokens: tuple[CodePiece, ...]
    kinds: frozenset[str]
    condition: str
    """Such as `>=100`, or empty."""
    locale: int
    """Windows' number for a language, with that of a calendar above it; or 0."""


@lru_cache(maxsize=1024)
def sections_of(code: str) -> tuple[FormatSection, ...]:
    """The sections of `code`, without what only sets colour and spacing."""
    if len(code) > _LONGEST_CODE:
        raise NotUnderstoodError
    sections, tokens, condition, locale = [], list[CodePiece](), "", 0
    for found in _TOKEN.finditer(code):
        kind = found.lastgroup or ""
        if kind == "unclosed":
            raise NotUnderstoodError
        if kind == "currency":
            locale = _locale(found[0]) or locale
        if kind == "end":
            sections.append(_section(tokens, condition, locale))
            tokens, condition = [], ""
        elif kind == "condition":
            condition = found[kind]
        elif kind not in ("padding", "colour") and found[kind]:
            tokens.append(CodePiece("literal" if kind in _LITERAL else kind, found[kind]))
    return (*sections, _section(tokens, condition, locale))


def written(tokens: Iterable[CodePiece]) -> str:
    """`tokens` as plain text."""
    return "".join(token.text for token in tokens)


def _section(tokens: list[CodePiece], condition: str, locale: int) -> FormatSection:
    return FormatSection(
        tuple(tokens), frozenset(token.kind for token in tokens), condition, locale
    )


def _locale(bracket: str) -> int:
    if found := _LOCALE.search(bracket):
        return int(found[1], 16)
    return next((number for name, number in _LANGUAGES.items() if name in bracket.lower()), 0)
