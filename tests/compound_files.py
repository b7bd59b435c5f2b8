"""Small compound files, as [MS-CFB] describes them, built in memory."""

import struct

_SECTOR, _SMALL_SECTOR = 512, 64
_FREE, _END, _TABLE = 0xFFFFFFFF, 0xFFFFFFFE, 0xFFFFFFFD
_STORAGE, _STREAM, _ROOT = 1, 2, 5


def build_compound(tree):
    """`tree` has, by name, the bytes of a stream under 4 KB or the tree of a storage."""
    small, small_chains, entries = bytearray(), [], [None]

    def add(children):
        following = _FREE
        for name, content in children.items():
            if isinstance(content, dict):
                entries.append(_entry(name, _STORAGE, following, add(content), 0, 0))
            else:
                start = _append(small, small_chains, content, _SMALL_SECTOR)
                entries.append(_entry(name, _STREAM, following, _FREE, start, len(content)))
            following = len(entries) - 1
        return following

    child, body, chains = add(tree), bytearray(), [_TABLE]
    small_start = _append(body, chains, small, _SECTOR)
    entries[0] = _entry("Root Entry", _ROOT, _FREE, child, small_start, len(small))
    small_table = _append(body, chains, _table(small_chains), _SECTOR)
    directory = _append(body, chains, b"".join(entries), _SECTOR)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H6x9I", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, directory, 0, 4096, small_table, 1, _END, 0
    )
    return (header + bytes(4)).ljust(_SECTOR, b"\xff") + _table(chains) + body


def _append(data, chains, content, size):
    start, count = len(chains), -(-len(content) // size)
    data += content.ljust(count * size, b"\0")
    chains += [*range(start + 1, start + count), _END][:count]
    return start if count else _END


def _table(chains):
    return struct.pack(f"<{len(chains)}I", *chains).ljust(_SECTOR, b"\xff")


def _entry(name, kind, sibling, child, start, size):
    fields = (2 * len(name) + 2, kind, 1, _FREE, sibling, child, start, size)
    return struct.pack("<64sHBB3I36xIQ", name.encode("utf-16-le"), *fields)
