"""Changing a folder of output, so that at every moment its index is absent or true."""

from collections.abc import Iterable

from ..output.names import EXTRACTED_TEXT, INDEX
from ..output.ownership import CLAIM, owned_files, refuse_if_there
from ..ports import FileReader, FileWriter, Step

OutputFile = tuple[str, Iterable[str]]
"""A file's name, and its text in pieces."""


def replace_output(
    files: FileReader, writer: FileWriter, output: Iterable[OutputFile], *, force: bool
) -> None:
    """Stage everything, remove the old index, move the chunks in, and put the index in last."""
    with writer.turn():
        old = owned_files(files)
        if not force and INDEX not in old:
            refuse_if_there(files, INDEX)  # Before the work, where it can be known.
        new = []
        for name, pieces in output:
            writer.stage(name, pieces)
            new.append(name)
        if not force:
            for name in sorted(set(new) - old):
                refuse_if_there(files, name)
        _swap_files(writer, old, new, has_index=force or INDEX in old)


def remove_output(files: FileReader, writer: FileWriter) -> None:
    """Remove what chunkfit wrote in a folder, and nothing else. The caller holds the turn."""
    old = owned_files(files)
    _swap_files(writer, old, [], has_index=INDEX in old)


def replace_file(writer: FileWriter, name: str, pieces: Iterable[str]) -> None:
    """Replace one file at a stroke."""
    with writer.turn():
        writer.stage(name, pieces)
        writer.commit([Step(publish=[name])])


def _swap_files(writer: FileWriter, old: set[str], new: list[str], *, has_index: bool) -> None:
    claim = [CLAIM] if EXTRACTED_TEXT in old or EXTRACTED_TEXT in new else []
    if claim:
        writer.stage(CLAIM, [])
    chunks = [name for name in new if name != INDEX]
    steps = [
        Step(publish=claim),
        Step(remove=[INDEX] if has_index else []),
        Step(remove=sorted(old - {INDEX, CLAIM, *new}), publish=chunks),
        Step(publish=[INDEX] if new else []),
        Step(remove=claim),
    ]
    writer.commit([step for step in steps if step.remove or step.publish])
