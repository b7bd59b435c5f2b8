"""The container, for a process that is the command's own.

dependency-injector imports each of these libraries that is installed, to offer features that no
command uses. That would double the time to start. A program that imports chunkfit may want those
features, so only the command hides them, and only while the container is loaded.
"""

import sys

_UNUSED = ("fastapi", "pydantic", "pydantic_settings", "starlette", "werkzeug", "yaml")


class _Hiding:
    """A finder for which those libraries are not there."""

    def find_spec(self, name: str, _path: object, _target: object = None) -> None:
        if name in _UNUSED:
            raise ModuleNotFoundError(name=name)


sys.meta_path.insert(0, _hiding := _Hiding())
try:
    from ..container import container
finally:
    sys.meta_path.remove(_hiding)

__all__ = ["container"]
