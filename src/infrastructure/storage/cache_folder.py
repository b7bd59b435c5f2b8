"""The user's own folder for what chunkfit can do without."""

import os
import sys
from pathlib import Path


def cache_folder() -> Path:
    """Return chunkfit's folder in the user's cache. `XDG_CACHE_HOME` counts on every platform."""
    if (given := Path(os.environ.get("XDG_CACHE_HOME", ""))).is_absolute():
        return given / "chunkfit"
    usual = {"darwin": "~/Library/Caches", "win32": os.environ.get("LOCALAPPDATA", "~")}
    folder = os.path.expanduser(usual.get(sys.platform, "~/.cache"))  # noqa: PTH111 (it never raises)
    return Path(folder, "chunkfit").absolute()
