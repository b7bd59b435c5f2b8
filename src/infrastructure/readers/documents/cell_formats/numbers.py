"""A number that is not negative, under one section of a format code."""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from .codes import CodePiece, FormatSection, NotUnderstoodError, written

Tokens = Sequence[CodePiece]

_WIDE = Context(prec=1200, rounding=ROUND_HALF_UP)
_LAST_EXACT_WHOLE = 2**53
_LEAST_WITHOUT_EXPONENT = 1e-9
_LETTER_FOR = {"digit": "d", "slash": "/"}
# Over one letter for each token. `n` is a literal digit, as in a fixed denominator.
_FRACTION = re.compile(r"(?P<top>d+) */ *(?P<bottom>n[nd]*|d+)")


def plain(value: float) -> str:
    """`value` with the 15 digits that a sheet keeps, or all those of a whole number."""
    if value.is_integer() and abs(value) <= _LAST_EXACT_WHOLE:
        return str(int(value))
    text = f"{value:.15g}"
    return f"{Decimal(text):f}" if _LEAST_WITHOUT_EXPONENT <= abs(value) < 1 else text.upper()


def as_number(value: float, section: FormatSection) -> tuple[str, bool]:
    """The text for `value`, and whether it shows as zero."""
    tokens = section.tokens
    if section.kinds & {"general", "text"}:
        if "digit" in section.kinds:
            raise NotUnderstoodError
        shown = (plain(value) if kind in ("general", "text") else text for kind, text in tokens)
        return "".join(shown), not value
    if "digit" not in section.kinds:
        return written(tokens), False
    number = Decimal(plain(value)).scaleb(2 * sum(kind == "percent" for kind, _ in tokens))
    if "slash" in section.kinds and (found := _FRACTION.search("".join(map(_letter, tokens)))):
        return _fraction(Fraction(number), tokens, found)
    if "exponent" in section.kinds:
        return _scientific(number, tokens), not value
    return _decimal(number, tokens)


def _letter(token: CodePiece) -> str:
    other = "n" if token.text.isdecimal() else " " if token.text.isspace() else "x"
    return _LETTER_FOR.get(token.kind, other)


def _places(tokens: Tokens) -> str:
    return written(token for token in tokens if token.kind == "digit")


def _split(tokens: Tokens, kind: str) -> tuple[Tokens, Tokens]:
    """What stands before the first token of `kind`, and the rest."""
    at = next((at for at, token in enumerate(tokens) if token.kind == kind), len(tokens))
    return tokens[:at], tokens[at:]


def _without_commas(tokens: Tokens) -> tuple[Tokens, bool, int]:
    """A comma between places groups thousands, and one after the last divides by a thousand."""
    kept, is_grouped, thousands = list[CodePiece](), False, 0
    for at, token in enumerate(tokens):
        if token.kind != "comma" or not kept or kept[-1].kind not in ("digit", "point"):
            kept.append(token)
        elif next((t.kind for t in tokens[at:] if t.kind != "comma"), "") != "digit":
            thousands += 1
        else:
            is_grouped |= all(earlier.kind != "point" for earlier in kept)
    return kept, is_grouped, thousands


def _rounded(number: Decimal, decimals: int) -> Decimal:
    return _WIDE.quantize(number, Decimal(1).scaleb(-decimals))


def _decimal(number: Decimal, tokens: Tokens) -> tuple[str, bool]:
    tokens, is_grouped, thousands = _without_commas(tokens)
    before, after = _split(tokens, "point")
    rounded = _rounded(number.scaleb(-3 * thousands), len(_places(after)))
    whole, _, decimals = f"{rounded:f}".partition(".")
    text = _whole(whole, before, is_grouped=is_grouped) + _decimals(decimals, after)
    return text, not rounded


def _whole(digits: str, tokens: Tokens, *, is_grouped: bool = False) -> str:
    """Places are filled from the right, and the first takes all digits that are left."""
    places = _places(tokens)
    digits = digits.lstrip("0")
    digits = "0" * places[: max(len(places) - len(digits), 0)].count("0") + digits
    waiting = [
        f"{digit}," if is_grouped and at > 0 and at % 3 == 0 else digit
        for at, digit in enumerate(reversed(digits))
    ][::-1]
    if not places:
        return written(tokens) + "".join(waiting)
    text, left = "", len(places)
    for kind, own in reversed(tokens):
        if kind == "digit":
            left -= 1
            cut = max(len(waiting) - 1, 0) if left else 0
            own, waiting = "".join(waiting[cut:]), waiting[:cut]
        text = own + text
    return text


def _decimals(digits: str, tokens: Tokens) -> str:
    """`tokens` start with the point, which is left out if no digit follows it."""
    digits = digits.rstrip("0").ljust(_places(tokens).rfind("0") + 1, "0")
    waiting = iter(digits)
    rest = "".join(next(waiting, "") if kind == "digit" else own for kind, own in tokens[1:])
    return f".{rest}" if digits else rest


def _scientific(number: Decimal, tokens: Tokens) -> str:
    mantissa, (sign, *power_tokens) = _split(tokens, "exponent")
    before, after = _split(mantissa, "point")
    # With several places before the point, as in `##0.0E+0`, the power is a multiple of them.
    step = len(_places(before))

    def power_of(value: Decimal) -> int:
        return value.adjusted() // step * step if step else value.adjusted() + 1

    power = power_of(number) if number else 0
    if rounded := _rounded(number.scaleb(-power), len(_places(after))).scaleb(power):
        power = power_of(rounded)
    mark = sign.text[0] + ("-" if power < 0 else sign.text[1].strip("-"))
    if not _places(power_tokens):
        raise NotUnderstoodError
    zeros = [
        CodePiece("digit", "0") if t == power_tokens[0] and not power else t for t in power_tokens
    ]
    return _decimal(rounded.scaleb(-power), mantissa)[0] + mark + _whole(str(abs(power)), zeros)


def _fraction(number: Fraction, tokens: Tokens, found: re.Match[str]) -> tuple[str, bool]:
    before, is_grouped, _ = _without_commas(tokens[: found.start()])
    below, after = written(tokens[slice(*found.span("bottom"))]), written(tokens[found.end() :])
    if found["bottom"][0] != "n":
        bottom = number.limit_denominator(10 ** len(below) - 1).denominator
    elif not below.isdecimal() or not (bottom := int(below)):
        raise NotUnderstoodError
    top = int(number * bottom + Fraction(1, 2))
    if not _places(before):
        return f"{written(before)}{top}/{bottom}{after}", not top
    whole, rest = divmod(top, bottom)
    end = max(at for at, token in enumerate(before) if token.kind == "digit") + 1
    text = _whole(str(whole), before[:end], is_grouped=is_grouped)
    if not rest:
        zero = "0" if not whole and "0" not in _places(before) else ""
        return text + zero + after, not whole
    gap = written(before[end:]) if whole or "0" in _places(before) else ""
    return f"{text}{gap}{rest}/{bottom}{after}", False
