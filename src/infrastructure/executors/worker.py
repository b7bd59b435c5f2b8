"""The program that a worker process runs: it takes tasks on stdin, and answers on stdout."""

import gc
import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from copy import copy
from queue import SimpleQueue
from typing import Any, BinaryIO

from ...domain.base.errors import ChunkfitError

_SECONDS_TO_RESEND = 0.05
# A task makes many objects and few cycles, so the usual 700 wastes time on searching for them.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def serve() -> None:
    """Run one task after another, until the parent lets go of stdin."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    # Whatever a library reads or prints must not touch the pipes.
    null = os.open(os.devnull, os.O_RDWR)
    os.dup2(null, 0)
    os.dup2(null, 1)
    signal.signal(signal.SIGTERM, _unwind)
    sys.unraisablehook = _unwind_again
    tasks: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, tasks), daemon=True).start()
    try:
        while True:
            _answer(tasks.get(), replies)
            gc.collect(1)  # A task's few cycles hold its whole text.
    finally:
        os._exit(1)


def _listen(requests: BinaryIO, tasks: SimpleQueue[bytes]) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            tasks.put(pickle.load(requests))
    os.kill(os.getpid(), signal.SIGTERM)  # The parent is done, or gone.


def _answer(request: bytes, replies: BinaryIO) -> None:
    reply: tuple[Any, BaseException | None]
    try:
        try:
            task = pickle.loads(request)
        finally:
            _send(None, replies)  # Its clock starts now that its modules are loaded.
        reply = task(), None
    except (ChunkfitError, MemoryError) as error:
        reply = None, copy(error)  # Without its traceback and its cause.
    except Exception as error:  # Its message may hold a user's text.
        reply = None, ChunkfitError(f"failed with {type(error).__name__}.")
    _send(reply, replies)


def _send(message: object, replies: BinaryIO) -> None:
    pickle.dump(message, replies)
    replies.flush()


def _unwind(_signal: int, _frame: object) -> None:
    """Raise `SystemExit`, so that the task cleans up after itself on the way out."""
    # Not SIG_IGN: Python prints an error if a second signal is on its way just then.
    signal.signal(signal.SIGTERM, lambda _number, _frame: None)
    sys.exit()


def _unwind_again(unraisable: "sys.UnraisableHookArgs") -> None:
    """Send SIGTERM again if it landed in a finalizer, which no exception can leave."""
    if isinstance(unraisable.exc_value, SystemExit):
        threading.Timer(_SECONDS_TO_RESEND, os.kill, (os.getpid(), signal.SIGTERM)).start()
        signal.signal(signal.SIGTERM, _unwind)
    else:
        sys.__unraisablehook__(unraisable)
