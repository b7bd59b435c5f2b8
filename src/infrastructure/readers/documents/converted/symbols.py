"""Fonts that draw signs in place of letters."""

from .....domain.reading.content.inline import Line, Look
from .....domain.reading.content.ledger import Ledger

# Each row holds the characters from its code on. U+FFFD stands for a piece of a larger sign.
_SYMBOL_ROWS = {
    0x20: " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
    0x60: "‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼",
    0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓",
    0xE0: "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪\ufffd⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
}
_WINGDINGS_ROWS = {
    0x20: " ",
    0x28: "☎✆✉✉",
    0x46: "☞",
    0x4A: "☺😐☹",
    0x6C: "●❍■□☐❑❒⬧⧫◆❖⬥☒",
    0x81: "①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
    0x9E: "·•▪○",
    0xA7: "▪☐",
    0xAB: "★",
    0xD8: "➢",
    0xDF: "←→↑↓",
    0xE7: "←→↑↓",
    0xEF: "⇦⇨⇧⇩⬄",
    0xFB: "✗✓☒☑",
}
_FONTS = {
    font: {first + step: sign for first, signs in rows.items() for step, sign in enumerate(signs)}
    for font, rows in {
        "symbol": _SYMBOL_ROWS,
        "wingdings": _WINGDINGS_ROWS,
        "wingdings 2": {0x20: " ", 0x4F: "✗✓☒☑☒☒", 0xA3: "☐"},
        "wingdings 3": {0x20: " "},
        "webdings": {0x20: " "},
    }.items()
}
_PRIVATE_PAGE = 0xF000


def add_in_font(line: Line, text: str, look: Look, ledger: Ledger) -> None:
    """Add a run to `line`, as its font shows it."""
    if look.font.lower() in _FONTS:
        ledger.account_for(text)
        text = from_symbol_font(text, look.font)
        if "\ufffd" in text:
            ledger.warn("has signs in a picture font that have no character. They became U+FFFD")
    line.add(text, look.style)


def from_symbol_font(text: str, font: str) -> str:
    """What `text` shows in `font`. Office writes its codes as they are, or from U+F000."""
    signs = _FONTS.get(font.lower(), {})

    def sign(character: str) -> str:
        code = ord(character)
        if code >> 8 == _PRIVATE_PAGE >> 8 or (signs and 0x20 <= code <= 0xFF):
            return signs.get(code & 0xFF, "\ufffd")
        return character

    return "".join(map(sign, text))
