"""The outline of a folder: its files, or groups of them where they are too many."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial

from ..base.wording import counted
from .model import Summary
from .outlining import file_line

# Tokens are counted and never estimated, which for more words than this takes too long.
_MOST_WORDS_COUNTED = 3_000_000
_DEEPEST = 4
_LEAST_LINE_TOKENS = 4
_MONTH, _YEAR = len("2025-03"), len("2025")


class FolderOutline:
    """Outlines a folder from the `summaries` of its files, which are by path and in order.

    `label_of` gives a path as a caller would write it.
    """

    def __init__(
        self,
        summaries: Mapping[str, Summary],
        label_of: Callable[[str], str],
        tokens_of: Callable[[str], int],
    ) -> None:
        self._summaries = summaries
        self._paths = list(summaries)
        self._label_of = label_of
        self._tokens_of = cache(tokens_of)
        self._is_counted = sum(s.words for s in summaries.values()) <= _MOST_WORDS_COUNTED

    def depths(self, max_tokens: int) -> Iterator[list[str]]:
        """Yield outlines by file, sub-folder, month and year. The last is fit to be paged."""
        paths, most_lines = self._paths, max_tokens // _LEAST_LINE_TOKENS
        if len(paths) <= most_lines:
            for is_full in (True, False):
                yield [counted(len(paths), "file"), *self._file_lines(paths, is_full)]
        head = self._facts(paths)
        lines = self._file_lines(paths)
        for depth in range(_DEEPEST, 0, -1):
            groups = self._grouped(partial(_folder_of, depth))
            if list(groups) != [""]:
                lines = [self._folder_line(*group) for group in groups.items()]
                if "" in groups:  # No other outline would name the files of the folder itself.
                    yield [head, *lines[1:], *self._file_lines(groups[""])]
                yield [head, *lines]
        if 2 * sum(bool(summary.date) for summary in self._summaries.values()) > len(paths):
            yield from ([head, *self._period_lines(length)] for length in (_MONTH, _YEAR))
        yield [head, *lines]

    def _grouped(self, key: Callable[[str], str]) -> dict[str, list[str]]:
        groups = defaultdict(list)
        for path in self._paths:
            groups[key(path)].append(path)
        return dict(sorted(groups.items()))

    def _file_lines(self, paths: Sequence[str], is_full: bool = False) -> list[str]:
        return [file_line(self._label_of(path), self._summaries[path], is_full) for path in paths]

    def _folder_line(self, folder: str, paths: Sequence[str]) -> str:
        label = self._label_of(paths[0]).removesuffix(paths[0][len(folder) :]) or "./"
        return f"{' '.join(label.splitlines())} | {self._facts(paths)}"

    def _period_lines(self, length: int) -> Iterator[str]:
        groups = self._grouped(lambda path: (self._summaries[path].date or "")[:length])
        for paths in groups.values():
            first = " ".join(self._label_of(paths[0]).splitlines())
            yield f"{self._facts(paths)} | such as {first}"

    def _facts(self, paths: Sequence[str]) -> str:
        dates = sorted({date for path in paths if (date := self._summaries[path].date)})
        if self._is_counted:
            cost = counted(sum(map(self._tokens_of, paths)), "token")
        else:
            cost = counted(sum(self._summaries[path].words for path in paths), "word")
        period = " to ".join(dict.fromkeys(dates[:1] + dates[-1:]))
        return " | ".join(filter(None, [counted(len(paths), "file"), period, cost]))


def _folder_of(depth: int, path: str) -> str:
    """The folder of at most that depth which a file is under, with its last `/`."""
    return "".join(f"{name}/" for name in path.split("/")[:-1][:depth])
