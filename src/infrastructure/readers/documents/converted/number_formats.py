"""A stored number, as a sheet shows it under a format code such as `0.0%` or `d mmm yyyy`."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from math import isfinite

from .date_formats import as_date, is_date

_TOKEN = re.compile(
    r"""(?i) "[^"]*"? | \[[^\]]*\]? | [\\_*].? | General | AM/PM | A/P | E[+-]
    | y+ | m+ | d+ | h+ | s+ | .""",
    re.VERBOSE | re.DOTALL,
)
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_CONDITION = re.compile(r"\[([<>=]{1,2})(-?\d+\.?\d*)\]")
_DIGITS = ("0", "#", "?")
_LONGEST_CODE = 255
_WIDE = Context(prec=800, rounding=ROUND_HALF_UP)
BUILT_IN = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    **dict.fromkeys([5, 6, 37, 38, 41, 42], "#,##0;(#,##0)"),
    **dict.fromkeys([7, 8, 39, 40, 43, 44], "#,##0.00;(#,##0.00)"),
    # How these look depends on the reader's country, so they are written as ISO 8601.
    **dict.fromkeys([14, *range(27, 32), 36, *range(50, 59)], "yyyy-mm-dd"),
    **dict.fromkeys([21, *range(32, 36)], "h:mm:ss"),
    12: "# ?/?",
    13: "# ??/??",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    22: "yyyy-mm-dd h:mm",
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss.0",
    48: "##0.0E+0",
}
"""The codes that a file only gives the number of."""


def as_shown(stored: str, code: str, *, from_1904: bool = False) -> str:
    """`stored`, which may be no number. A format that would hide a number is not followed."""
    if not _NUMBER.fullmatch(stored) or not isfinite(value := float(stored)):
        return stored
    if code in ("General", ""):
        return _general(value)
    tokens, has_sign = _section(_sections(code), value)
    if is_date(tokens):
        return as_date(value, tokens, _literal, from_1904=from_1904) or _general(value)
    text = _number(abs(value), tokens).strip()
    return "-" * (value < 0 and not has_sign) + text if text else _general(value)


def _general(value: float) -> str:
    return f"{value:.15g}".upper()


@lru_cache(maxsize=1024)
def _sections(code: str) -> list[tuple[str, ...]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:_LONGEST_CODE]):
        sections.append([]) if token == ";" else sections[-1].append(token)
    return [tuple(section) for section in sections]


def _section(sections: list[tuple[str, ...]], value: float) -> tuple[tuple[str, ...], bool]:
    """The part of a code that is for `value`, and whether it shows the sign in its own way."""
    conditions = [next(filter(None, map(_CONDITION.match, part)), None) for part in sections]
    index = 1 if value < 0 and len(sections) > 1 else 2 if not value and len(sections) > 2 else 0
    if any(conditions):
        met = (i for i, test in enumerate(conditions) if not test or _meets(value, test))
        index = next(met, 0)
    # A colour alone would not show in text.
    return sections[index], any(
        _literal(token).strip()[:1] in ("-", "(", "−") for token in sections[index]
    )


def _meets(value: float, test: re.Match[str]) -> bool:
    bound = float(test[2])
    return ("<" if value < bound else ">" if value > bound else "=") in test[1]


def _literal(token: str) -> str:
    if token[0] == "[":
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    if token[0] in "_*":
        return ""
    return token.strip('"') if token[0] == '"' else token.removeprefix("\\")


def _number(value: float, tokens: tuple[str, ...]) -> str:
    places = [index for index, token in enumerate(tokens) if token in _DIGITS]
    value *= 100 ** min(tokens.count("%"), 2)
    if not any(tokens[index] != "?" for index in places) and "/" not in tokens and not value:
        places = []
        tokens = tuple(token for token in tokens if token != "?")
    if not places:
        return "".join(
            _general(value) if t.lower() in ("general", "@") else _literal(t) for t in tokens
        )
    start = places[0] - (tokens[places[0] - 1 : places[0]] == (".",))
    end = places[-1] + 1
    while tokens[end : end + 1] == (",",):
        value, end = value / 1000, end + 1
    before, after = ("".join(map(_literal, side)) for side in (tokens[:start], tokens[end:]))
    if "/" in tokens[start : end + 1]:
        return before + _fraction(value, tokens[start:])
    return before + _digits(value, tokens[start : places[-1] + 1]) + after


def _digits(value: float, tokens: tuple[str, ...]) -> str:
    point = tokens.index(".") if "." in tokens else len(tokens)
    power = next((i for i, token in enumerate(tokens) if token.upper() in ("E+", "E-")), None)
    whole, decimals = tokens[:point], [t for t in tokens[point:power] if t in _DIGITS]
    if power is not None or not isfinite(value):
        return f"{value:.{len(decimals)}E}"
    rounded = _WIDE.quantize(Decimal(f"{value:.15g}"), Decimal(1).scaleb(-len(decimals)))
    digits, _, fraction = f"{rounded:f}".partition(".")
    fraction = fraction.rstrip("0").ljust(decimals.count("0"), "0")
    digits = digits.zfill(whole.count("0"))
    if "," in whole:
        digits = f"{int(digits):,}"
    elif any(token not in _DIGITS for token in whole):
        digits = _in_pattern(digits, whole)
    return f"{digits}.{fraction}" if fraction else digits


def _in_pattern(digits: str, pattern: tuple[str, ...]) -> str:
    """As in a telephone number, filled from the right."""
    text = ""
    for token in reversed(pattern):
        if token in _DIGITS:
            text, digits = digits[-1:] + text, digits[:-1]
        else:
            text = _literal(token) + text
    return digits + text


def _fraction(value: float, tokens: tuple[str, ...]) -> str:
    below = "".join(tokens[tokens.index("/") + 1 :])
    fixed = re.match(r"[1-9]\d{0,5}", below)
    whole, rest = divmod(value, 1)
    near = Fraction(rest).limit_denominator(10 ** min(max(below.count("?"), 1), 6) - 1)
    top, bottom = (round(rest * int(fixed[0])), int(fixed[0])) if fixed else near.as_integer_ratio()
    if top in (0, bottom):
        return _general(whole + bool(top))
    return f"{_general(whole)} {top}/{bottom}" if whole else f"{top}/{bottom}"
