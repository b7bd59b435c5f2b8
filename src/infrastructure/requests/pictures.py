"""What a picture costs, by the rules in each provider's guide to vision."""

import base64
import math
import re
import struct
from contextlib import suppress

Size = tuple[int, int]

# A picture whose size is not known counts as the costliest of these.
_LARGEST_SIZES = ((8000, 8000), (8000, 3000), (8000, 4500), (8000, 6000))
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}

# By the start of a model's name: the tokens of a picture, and of each tile of 512 pixels.
_TILED = {
    "gpt-4o-mini": (2833, 5667),
    "o1": (75, 150),
    "o3": (75, 150),
    "computer-use": (65, 129),
    "gpt-4": (85, 170),
    "chatgpt-4o": (85, 170),
    "gpt-5": (70, 140),
}
# The tokens for each patch of 32 pixels, of which these models read at most 1,536.
_SMALL_MODELS = {r"4\.1-mini|5[.\d]*-mini": 1.62, r"4\.1-nano|5[.\d]*-nano": 2.46, "o4-mini": 1.72}
_BEFORE_PATCHES = re.compile(r"gpt-4|gpt-5(?:\.1)?(?![.\d])|\bo[13]\b|computer-use")


def sizes_of(data: str | None) -> tuple[Size, ...]:
    """Return the size of a picture in base64 or in a data URL, or else the largest sizes."""
    with suppress(ValueError, struct.error, IndexError):
        if data and not data.startswith(("http:", "https:")):
            size = _size_in(base64.b64decode(data.rpartition(",")[2]))
            if size and all(size):
                return (size,)
    return _LARGEST_SIZES


def claude_tokens(size: Size, *, is_high_resolution: bool) -> int:
    """Return a token for each 750 pixels or each patch of 28, whichever is more."""
    longest, most = (2576, 4784) if is_high_resolution else (1568, 1600)
    width, height = _scaled(size, longest / max(size))
    patches = math.ceil(width / 28) * math.ceil(height / 28)
    return min(max(patches, math.ceil(width * height / 750)), most)


def openai_tokens(size: Size, model: str, detail: str | None) -> int:
    """Return the tokens by tiles or by patches, as `model` counts them."""
    patches = math.ceil(size[0] / 32) * math.ceil(size[1] / 32)
    factor = next((f for pattern, f in _SMALL_MODELS.items() if re.search(pattern, model)), None)
    if "gpt-" in model and not (factor or _BEFORE_PATCHES.search(model)):
        return math.ceil(1.2 * min(patches, {"low": 256, "high": 2500}.get(detail or "", 30_000)))
    if factor:
        return math.ceil(factor * min(patches, 1536))
    base, per_tile = next(
        (costs for name, costs in _TILED.items() if name in model), _TILED["gpt-4"]
    )
    size = _scaled(size, 2048 / max(size))
    width, height = _scaled(size, 768 / min(size))
    return (
        base
        if detail == "low"
        else base + per_tile * math.ceil(width / 512) * math.ceil(height / 512)
    )


def _scaled(size: Size, factor: float) -> Size:
    """Return `size` scaled by `factor`, but never up: providers only make a picture smaller."""
    return (
        size if factor >= 1 else (max(round(size[0] * factor), 1), max(round(size[1] * factor), 1))
    )


def _size_in(data: bytes) -> Size | None:
    """Read the header of the four formats that the providers take."""
    if data.startswith(b"\x89PNG"):
        return struct.unpack_from(">II", data, 16)
    if data.startswith(b"GIF8"):
        return struct.unpack_from("<HH", data, 6)
    if data.startswith(b"\xff\xd8"):
        at = 2
        while data[at + 1] not in _JPEG_FRAMES:
            at += 1 if data[at + 1] == 0xFF else 2 + int.from_bytes(data[at + 2 : at + 4])
        height, width = struct.unpack_from(">HH", data, at + 5)
        return width, height
    if data[8:16] == b"WEBPVP8X":
        return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
    if data[8:16] == b"WEBPVP8L":
        bits = int.from_bytes(data[21:25], "little")
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    if data[8:16] == b"WEBPVP8 ":
        width, height = struct.unpack_from("<HH", data, 26)
        return width & 0x3FFF, height & 0x3FFF
    return None
