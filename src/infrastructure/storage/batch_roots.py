"""The `BatchRoots` port: a small file for each folder of output, in the user's cache folder."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from .cache_folder import cache_folder


class CachedBatchRoots:
    """Remembers each batch's root in the cache folder. On any error, the root is unknown."""

    def get(self, output: str) -> str | None:
        """Return the root that was last put for `output`."""
        with suppress(OSError):
            return os.fsdecode(_record(output).read_bytes()) or None
        return None

    def put(self, output: str, root: str) -> None:
        """Remember `root`."""
        with suppress(OSError):
            cache_folder().mkdir(0o700, parents=True, exist_ok=True)
            _record(output).parent.mkdir(0o700, exist_ok=True)
            _record(output).write_bytes(os.fsencode(root))


def _record(output: str) -> Path:
    return cache_folder() / "batches" / sha256(os.fsencode(output)).hexdigest()
