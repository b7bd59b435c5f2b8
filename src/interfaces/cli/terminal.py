"""Everything that the command prints. Data goes to stdout, and all else to stderr."""

import os
import re
import sys
from collections.abc import Iterable
from typing import TypeVar

import click

from ...domain.base.errors import OutputError

_T = TypeVar("_T")

QUIET = "chunkfit.quiet"
# Controls, marks that reorder a line, and the bytes of a file name that is not UTF-8.
_RISKY = "\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff"
_UNPRINTABLE = re.compile(f"[\x00-\x1f\u2028\u2029{_RISKY}]")
_UNPRINTABLE_IN_TEXT = re.compile(f"[\x00-\x08\x0b-\x1f{_RISKY}]")


def printable(text: str) -> str:
    """`text` on one line, with whatever a terminal would obey written as an escape."""
    return _UNPRINTABLE.sub(_escaped, text)


def emit(pieces: Iterable[str]) -> None:
    """Print data in UTF-8: exactly as it is, unless a terminal shows it."""
    if sys.stdout is None:
        raise OutputError("stdout is closed, so nothing can be printed.")
    if sys.stdout.isatty():
        pieces = (_UNPRINTABLE_IN_TEXT.sub(_escaped, piece) for piece in pieces)
    for piece in pieces:
        sys.stdout.buffer.write(piece.encode(errors="backslashreplace"))
    sys.stdout.buffer.flush()


def emit_text(text: str) -> None:
    """Print text that must not grow by a line end. A terminal still gets one for its prompt."""
    emit([text, "\n" if sys.stdout and sys.stdout.isatty() and not text.endswith("\n") else ""])


def emit_lines(lines: Iterable[str]) -> None:
    """Print lines of data that hold file names."""
    emit(f"{printable(line)}\n" for line in lines)


def is_quiet() -> bool:
    """Whether only errors are wanted."""
    context = click.get_current_context(silent=True)  # A server's threads have none.
    return bool(context and context.meta.get(QUIET))


def tracked(label: str, items: Iterable[_T], total: int) -> Iterable[_T]:
    """`items`, with a progress bar if someone is watching."""
    if is_quiet() or not (sys.stderr and sys.stderr.isatty()):
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, label, total, console=Console(stderr=True), transient=True)


def say(*lines: str) -> None:
    """Print a summary."""
    if not is_quiet():
        for line in lines:
            click.echo(printable(line), err=True)


def warn(message: str) -> None:
    """Print a warning."""
    if not is_quiet():
        _labelled("warning", "yellow", message)


def error(message: str) -> None:
    """Print an error."""
    _labelled("error", "red", message)


def _labelled(label: str, colour: str, message: str) -> None:
    if not os.environ.get("NO_COLOR"):
        label = click.style(label, fg=colour, bold=True)
    click.echo(f"{label}: {printable(message)}", err=True)


def _escaped(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04x}"
