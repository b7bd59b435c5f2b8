"""The outline of a folder: its files, or its sub-folders where the files are too many."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache

from ..wording import counted
from .model import Summary
from .outlining import file_line

# Tokens are counted and never estimated, which for more words than this takes too long.
_MOST_WORDS_COUNTED = 3_000_000
_DEEPEST = 4
_LEAST_LINE_TOKENS = 4


def folder_outline(
    summaries: Mapping[str, Summary],
    label_of: Callable[[str], str],
    tokens_of: Callable[[str], int],
    max_tokens: int,
) -> Iterator[list[str]]:
    """From the fullest: each file with its title, each file, then fewer and fewer sub-folders."""
    paths = list(summaries)
    most_lines = max_tokens // _LEAST_LINE_TOKENS
    is_counted = sum(summary.words for summary in summaries.values()) <= _MOST_WORDS_COUNTED
    tokens_of = cache(tokens_of)

    def facts(group: Sequence[str]) -> str:
        dates = sorted({date for path in group if (date := summaries[path].date)})
        if is_counted:
            cost = counted(sum(map(tokens_of, group)), "token")
        else:
            cost = counted(sum(summaries[path].words for path in group), "word")
        period = " to ".join(dict.fromkeys(dates[:1] + dates[-1:]))
        return " | ".join(filter(None, [counted(len(group), "file"), period, cost]))

    def each_file(group: Sequence[str], *, is_full: bool = False) -> list[str]:
        return [file_line(label_of(path), summaries[path], is_full) for path in group]

    def folder_line(folder: str, group: Sequence[str]) -> str:
        label = label_of(group[0]).removesuffix(group[0][len(folder) :]) or "./"
        return f"{' '.join(label.splitlines())} | {facts(group)}"

    if len(paths) <= most_lines:
        yield [counted(len(paths), "file"), *each_file(paths, is_full=True)]
        yield [counted(len(paths), "file"), *each_file(paths)]
    groupings = [_by_folder(paths, depth) for depth in range(_DEEPEST, 0, -1)]
    groupings = [groups for groups in groupings if len(groups) > 1]
    if not groupings:
        yield [facts(paths), *each_file(paths)]
    for groups in groupings:
        if len(groups) <= most_lines or groups is groupings[-1]:
            lines = [folder_line(folder, group) for folder, group in groups.items()]
            if "" in groups:  # No other outline would name the files of the folder itself.
                yield [facts(paths), *lines[1:], *each_file(groups[""])]
            yield [facts(paths), *lines]


def _by_folder(paths: Sequence[str], depth: int) -> dict[str, list[str]]:
    """The files under each folder of that depth, in order. A folder's name ends with `/`."""
    groups = defaultdict(list)
    for path in paths:
        groups["".join(f"{name}/" for name in path.split("/")[:-1][:depth])].append(path)
    return dict(sorted(groups.items()))
