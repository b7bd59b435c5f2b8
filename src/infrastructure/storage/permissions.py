"""Who may read a file on disk, so that output is no more widely readable than its input."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_FOR_ANYONE = 0o666


def widest_mode(made_from: Iterable[str], folder: Path) -> int:
    """Return the widest permissions for a file in `folder` that holds text of `made_from`."""
    mode, folder = _FOR_ANYONE, folder.resolve()
    group = _group_of_new_files(folder)
    for location in made_from:
        with suppress(OSError, ValueError):  # It is in a bucket, or is gone.
            source = Path(location).resolve()
            mode &= _open_to(source.stat(), stat.S_IRGRP, stat.S_IROTH, group)
            # A closed folder protects what is in it, but the output may lie outside that folder.
            for parent in source.parents:
                if not folder.is_relative_to(parent):
                    mode &= _open_to(parent.stat(), stat.S_IXGRP, stat.S_IXOTH, group)
    return mode


def _open_to(status: os.stat_result, group_bit: int, others_bit: int, group: int) -> int:
    """Return a mask for those whom `status` lets in, where the new file belongs to `group`."""
    if status.st_mode & others_bit:
        return _FOR_ANYONE if status.st_mode & group_bit or status.st_gid != group else 0o606
    return 0o660 if status.st_mode & group_bit and status.st_gid == group else 0o600


def _group_of_new_files(folder: Path) -> int:
    nearest = next(each for each in (folder, *folder.parents) if os.path.exists(each)).stat()  # noqa: PTH110
    inherits = nearest.st_mode & stat.S_ISGID or not hasattr(os, "getegid")
    return nearest.st_gid if inherits else os.getegid()
