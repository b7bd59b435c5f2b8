"""The few ways in which a Word 97 file stores numbers, strings and lists."""

Properties = dict[int, bytes]
"""The value of each property, by its code."""

# The top three bits of a property's code give the size of its value. 0: the value states it.
_VALUE_SIZES = (1, 1, 2, 4, 2, 2, 0, 3)
TABLE_DEFINITION = 0xD608


def read_unsigned(data: bytes, offset: int = 0, size: int = 4) -> int:
    """The unsigned integer of `size` bytes at `offset`. Bytes past the end count as zeros."""
    return int.from_bytes(data[offset : offset + size], "little")


def read_string(data: bytes, offset: int) -> tuple[str, int]:
    """The UTF-16 string that follows its length at `offset`, and the offset after it."""
    start = offset + 2
    end = start + 2 * read_unsigned(data, offset, size=2)
    return data[start:end].decode("utf-16-le", "replace"), end


def read_ranges(data: bytes, entry_size: int) -> tuple[list[int], list[bytes]]:
    """The positions that part a text into ranges, and the entry of each range (a "PLC")."""
    count = max(len(data) - 4, 0) // (4 + entry_size)
    positions = [read_unsigned(data, 4 * index) for index in range(count + 1)]
    starts = (4 * len(positions) + entry_size * index for index in range(count))
    return positions, [data[start : start + entry_size] for start in starts]


def read_properties(data: bytes) -> Properties:
    """The properties in a list of codes and values (a "grpprl")."""
    found, position = {}, 0
    while position + 2 < len(data):
        code = read_unsigned(data, position, size=2)
        position, size = position + 2, _VALUE_SIZES[code >> 13]
        if code == TABLE_DEFINITION:
            position, size = position + 2, max(read_unsigned(data, position, size=2) - 1, 0)
        elif not size:
            position, size = position + 1, data[position]
        found[code] = data[position : position + size]
        position += size
    return found
