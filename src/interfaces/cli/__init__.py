"""The `chunkfit` command."""

import atexit
import gc
import signal
import sys

# A run makes many objects and few cycles, so the usual 700 spends a tenth of it on searching.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main() -> None:
    """Run the program under one name, however it was started."""
    # Until a command takes over, Ctrl-C just ends the process, with no traceback from an import.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Python would otherwise search the vocabularies for garbage.
    if sys.argv[1:2] == ["hook"] and not {"-h", "--help"}.intersection(sys.argv):
        from .hook import answer_hook

        # click would add to every read, and its status 2 would block one.
        answer_hook(instead="--instead" in sys.argv)
        return
    from .commands import program

    # On Windows, click would take a query such as "what?" for a glob.
    program(prog_name="chunkfit", windows_expand_args=False)


def __getattr__(name: str) -> object:
    if name != "program":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .commands import program

    return program
