"""How the program ends when something goes wrong: a line or two, and a status."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click
from click.exceptions import NoArgsIsHelpError

from ...domain.base.errors import ArgumentError, ChunkfitError
from . import terminal
from .signals import Stopped, unwinding_on_signals

FAILED = 1
WRONG_USAGE = 2
_SIGNALLED = 128
_CLOSED_PIPE = 141


class Program(click.Group):
    """A group of commands that never shows a traceback."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _safe_usage_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with _safe_usage_errors(), unwinding_on_signals(), _logging_to_terminal():
                return super().invoke(ctx)
        except ChunkfitError as error:
            terminal.error(str(error))
            ctx.exit(WRONG_USAGE if isinstance(error, ArgumentError) else FAILED)
        except Stopped as stop:
            ctx.exit(_SIGNALLED + stop.number)
        except OSError as error:
            if error.filename is None and sys.stdout:
                # Python would meet it again when it flushes at exit.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):
                ctx.exit(_CLOSED_PIPE)
            terminal.error(f"{error.filename or 'output'}: {error.strerror}.")
            ctx.exit(FAILED)
        except MemoryError:
            terminal.error("out of memory. Split the input, or lower --jobs.")
            ctx.exit(FAILED)


@contextmanager
def _safe_usage_errors() -> Iterator[None]:
    """Escape click's usage errors, which quote a stray argument such as a file's name as it is."""
    try:
        yield
    except click.UsageError as error:
        message = terminal.printable(error.format_message())
        if message == error.format_message() or isinstance(error, NoArgsIsHelpError):
            raise
        raise click.UsageError(message, error.ctx) from None


class _TerminalHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        show = terminal.warn if record.levelno >= logging.WARNING else terminal.say
        show(record.getMessage())


@contextmanager
def _logging_to_terminal() -> Iterator[None]:
    log, handler = logging.getLogger("chunkfit"), _TerminalHandler()
    level = log.level
    log.addHandler(handler)
    log.setLevel(logging.INFO)  # Progress is logged at this level.
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
