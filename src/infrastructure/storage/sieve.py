"""What a walk passes over by its name: what is hidden, installed or excluded."""

from collections.abc import Collection, Sequence

from ...application.ports import Obstacle
from ...domain.base.errors import ArgumentError

_INSTALLED = {"node_modules", "bower_components", "site-packages", "dist-packages", "__pycache__"}
_INSTALLED_ENDINGS = (".egg-info", ".dist-info")
# A virtual environment, a conda environment and a cache, whatever they are called.
_MARKS = {"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"}
_VENDOR_MARKS = {"modules.txt", "autoload.php"}


class Sieve:
    """Paths start at the folder that is walked, as if `exclude` were a `.gitignore` in it."""

    def __init__(self, exclude: Sequence[str]) -> None:
        self.is_idle = not exclude
        """Whether it passes every file that is not hidden."""
        self._patterns = None
        if exclude:
            from pathspec import GitIgnoreSpec

            try:
                self._patterns = GitIgnoreSpec.from_lines(exclude)
            except ValueError:
                raise ArgumentError("write --exclude as in .gitignore, such as *.log.") from None

    def obstacle(self, path: str, *, is_folder: bool) -> Obstacle | None:
        """Why not to take a file, or not to enter a folder."""
        name = path.rpartition("/")[2]
        if name.startswith("."):
            return Obstacle.HIDDEN
        if is_folder and (name in _INSTALLED or name.endswith(_INSTALLED_ENDINGS)):
            return Obstacle.INSTALLED
        if self._patterns and self._patterns.match_file(f"{path}/" if is_folder else path):
            return Obstacle.EXCLUDED
        return None


def holds_packages(folder: str, names: Collection[str]) -> bool:
    """Whether the `names` in a folder show that a tool filled it."""
    marks = _MARKS | _VENDOR_MARKS if folder.rpartition("/")[2] == "vendor" else _MARKS
    return not marks.isdisjoint(names)
