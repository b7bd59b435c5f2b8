"""Cut transcripts and documents into chunks that are guaranteed to fit a model's limits.

Names are imported on first use, so that the command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .domain.base.version import VERSION

if TYPE_CHECKING:
    from .interfaces.api import *  # noqa: F403

__version__ = VERSION

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "__all__" or not name.startswith("_"):
            api = import_module(".interfaces.api", __name__)
            if name in (*api.__all__, "__all__"):
                return getattr(api, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]
