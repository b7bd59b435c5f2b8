"""The folders that the server may read: those that it was started with, or else the client's."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from mcp.server.mcpserver import Context, ListRoots
from mcp.types import ListRootsResult


class Roots:
    """Finds the folders that may be read: those `named`, or else the client's.

    The client is asked on every call, since its user may add a folder at any time.
    """

    def __init__(self, named: Sequence[str]) -> None:
        self._named = list(named)
        self._asks = not named

    def request(self, context: Context) -> ListRootsResult | ListRoots:
        """The question for the client, or an empty answer where none is to be put."""
        offered = context.client_capabilities
        can_answer = offered is not None and offered.roots is not None
        return ListRoots() if self._asks and can_answer else ListRootsResult(roots=[])

    def stop_asking(self) -> None:
        """Go on with the current folder alone."""
        self._asks = False

    def folders(self, listed: ListRootsResult) -> list[str]:
        """Return the folders to read. The current folder is first if under a root, else last.

        Relative paths start from the first.
        """
        if self._named:
            return self._named
        urls = (urlsplit(str(root.uri)) for root in listed.roots)
        paths = (Path(url2pathname(url.path)) for url in urls if url.netloc in ("", "localhost"))
        roots = [path.resolve() for path in paths if path.is_dir()]
        here = Path.cwd()
        is_inside = any(map(here.is_relative_to, roots))
        return list(dict.fromkeys(map(str, [here, *roots] if is_inside else [*roots, here])))
