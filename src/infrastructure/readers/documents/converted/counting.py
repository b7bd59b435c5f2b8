"""The number of a list item, in the list's own numerals."""

_ROMAN = list(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ("m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"),
        strict=True,
    )
)
_LARGEST = 4000


def numeral(value: int, kind: str) -> str:
    """`value` as the list counts. `kind` is its first numeral: `1`, `01`, `a`, `A`, `i` or `I`."""
    if kind not in ("a", "A", "i", "I") or not 0 < value < _LARGEST:
        return f"{value:02}" if kind == "01" else str(value)
    if kind in "aA":
        rounds, letter = divmod(value - 1, 26)
        return chr(ord(kind) + letter) * (rounds + 1)
    text = ""
    for worth, letters in _ROMAN:
        times, value = divmod(value, worth)
        text += letters * times
    return text.upper() if kind == "I" else text
