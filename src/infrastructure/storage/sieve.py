"""What a walk passes over by its name: what is hidden, installed, ignored or excluded."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING

from ...application.ports import Obstacle
from ...domain.base.errors import ArgumentError

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

IGNORE_FILE = ".gitignore"
# Of Microsoft Office and Emacs. Those of other editors are hidden.
_LOCK_FILE = re.compile(r"~\$.*|~.*\.tmp|#.*#")
_INSTALLED = {"node_modules", "bower_components", "site-packages", "dist-packages", "__pycache__"}
_INSTALLED_ENDINGS = (".egg-info", ".dist-info")
# A virtual environment, a conda environment and a cache, whatever they are called.
_MARKS = {"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"}
_VENDOR_MARKS = {"modules.txt", "autoload.php"}


class Sieve:
    """Judges paths that start at the folder which is walked.

    `read_file` gives the bytes at such a path, or `None`. As in git, `exclude` overrules every
    `.gitignore`, and a deeper one overrules those above it.
    """

    def __init__(self, exclude: Sequence[str], read_file: Callable[[str], bytes | None]) -> None:
        self._excluded = _given_by_user(exclude, "--exclude") if exclude else None
        self._read_file = read_file
        self._ignore_files = cache(self._ignore_files_over)

    def obstacle(self, path: str, *, is_folder: bool) -> Obstacle | None:
        """Return why not to take a file or enter a folder, given that its parent was entered."""
        folder, slash, name = path.rpartition("/")
        if name.startswith("."):
            return Obstacle.HIDDEN
        if is_folder and (name in _INSTALLED or name.endswith(_INSTALLED_ENDINGS)):
            return Obstacle.INSTALLED
        if not is_folder and _LOCK_FILE.fullmatch(name):
            return Obstacle.LOCK
        path += "/" if is_folder else ""
        if self._excluded and (matches := self._excluded.check_file(path).include) is not None:
            return Obstacle.EXCLUDED if matches else None
        for start, patterns in self._ignore_files(folder + slash):
            if (matches := patterns.check_file(path.removeprefix(start)).include) is not None:
                return Obstacle.IGNORED if matches else None
        return None

    def first_obstacle(self, path: str, *, is_folder: bool) -> tuple[str, Obstacle] | None:
        """Return the outermost part of `path` that is passed over, with the reason."""
        for part in accumulate(path.split("/"), "{}/{}".format):
            if obstacle := self.obstacle(part, is_folder=is_folder or part != path):
                return part, obstacle
        return None

    def _ignore_files_over(self, folder: str) -> list[tuple[str, "GitIgnoreSpec"]]:
        """Return each `.gitignore` that bears on `folder` with its own folder, deepest first."""
        parent, slash, _ = folder.removesuffix("/").rpartition("/")
        above = self._ignore_files(parent + slash) if folder else []
        data = self._read_file(folder + IGNORE_FILE)
        if not data:
            return above
        lines = data.decode("utf-8-sig", "surrogateescape").splitlines()
        return [(folder, _compiled(list(filter(_is_pattern, lines)))), *above]


def matcher(patterns: Sequence[str]) -> Callable[[str], bool]:
    """Return the test of whether a path, or a folder that it is in, matches one of `patterns`."""
    return _given_by_user(patterns, "--include").match_file


def _given_by_user(patterns: Sequence[str], flag: str) -> "GitIgnoreSpec":
    try:
        return _compiled(patterns)
    except (ValueError, re.error):
        raise ArgumentError(f"write {flag} as in .gitignore, such as *.log.") from None


def _compiled(patterns: Sequence[str]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns)


def _is_pattern(line: str) -> bool:
    """Whether `line` is a valid pattern. Git passes over a line that is not."""
    with suppress(ValueError, re.error):
        _compiled([line])
        return True
    return False


def holds_packages(folder: str, names: Collection[str]) -> bool:
    """Whether the `names` in a folder show that a tool filled it."""
    marks = _MARKS | _VENDOR_MARKS if folder.rpartition("/")[2] == "vendor" else _MARKS
    return not marks.isdisjoint(names)
