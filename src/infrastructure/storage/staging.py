"""What both writers do before and during a commit."""

import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ...domain.base.errors import InputError

_STOPPING = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]


def write_text(path: Path, pieces: Iterable[str], mode: int = 0o600) -> None:
    """Write UTF-8, with the line ends as they are, to a new file of at most that `mode`."""
    path.parent.mkdir(exist_ok=True)
    path.unlink(missing_ok=True)
    path.touch(mode)
    try:
        with path.open("wb") as stream:
            stream.writelines(map(str.encode, pieces))
    except UnicodeEncodeError:
        raise InputError(
            "holds half of a surrogate pair, which UTF-8 cannot store.", "encoding"
        ) from None


@contextmanager
def signals_deferred() -> Iterator[None]:
    """Hold back Ctrl-C, `kill` and a closed terminal until the block is over."""
    if threading.current_thread() is not threading.main_thread():
        yield  # Python runs handlers in the main thread only.
        return
    received: list[int] = []
    heeded = [n for n in _STOPPING if signal.getsignal(n) not in (None, signal.SIG_IGN)]
    handlers = {n: signal.signal(n, lambda number, _frame: received.append(number)) for n in heeded}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if received:
            signal.raise_signal(received[0])
