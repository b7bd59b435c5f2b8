"""Breaking long lines, for agents that cut them off."""

from collections.abc import Iterator

from . import boundaries

_SENTENCE_FILL = 0.5


def wrapped(text: str, width: int | None) -> str:
    """`text` with no line over `width`. Only whitespace changes."""
    if width is None or len(text) * 2 <= width:
        return text
    return "\n".join(piece for line in text.split("\n") for piece in broken(line, width))


def broken(line: str, width: int) -> Iterator[str]:
    """The pieces of one line, which end at a sentence or else at a space where there is one."""
    start = 0
    while (high := _reach(line, start, width)) < len(line):
        end = (
            boundaries.last_sentence(line, start + int((high - start) * _SENTENCE_FILL), high)
            or boundaries.last_word(line, start, high)
            or boundaries.last_grapheme(line, start, high, anchor=start)
            or high
        )
        yield line[start:end]
        start = end + 1 if line[end] == " " else end
    if start < len(line) or not line:
        yield line[start:]


def _reach(line: str, start: int, width: int) -> int:
    """Return how far `width` goes from `start`. JavaScript counts one beyond U+FFFF as two."""
    window = line[start : start + width]
    if window.isascii():
        return start + width
    wide = len(window.encode("utf-16-le", "surrogatepass")) // 2 - len(window)
    return start + max(width - wide, width // 2, 1)
