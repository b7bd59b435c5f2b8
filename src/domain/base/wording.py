"""Numbers of things, in words."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    """Return `number` with its noun: `1 chunk`, `1,200 chunks`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def numbered(noun: str, numbers: Sequence[int]) -> str:
    """Return the range from the first of `numbers` to the last: `page 3`, `pages 3-7`."""
    first, last = numbers[0], numbers[-1]
    return f"{noun} {first}" if first == last else f"{noun}s {first}-{last}"
