"""Running a call in a thread, so that it reports progress and stops when it is cancelled."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from mcp.server.mcpserver import Context

from ...application.inputs.each_file import Watch

_SECONDS_BETWEEN_REPORTS = 0.5


class _Cancelled(BaseException):
    """Raised to unwind a cancelled call and stop its workers. No error handler may catch it."""


class _Call:
    def __init__(self) -> None:
        self.cancelled = threading.Event()
        self.done = 0
        self.total: int | None = None

    def progress(self, items: Iterator[Any], total: int) -> Iterator[Any]:
        self.total = total
        for item in items:
            yield item
            self.done += 1
            self.pulse()

    def pulse(self) -> None:
        if self.cancelled.is_set():
            raise _Cancelled


async def run_watched(work: Callable[[Watch], str], context: Context) -> str:
    """Run `work` in a thread and return its result. Report progress, in files, to `context`."""
    call = _Call()
    running = asyncio.ensure_future(asyncio.to_thread(work, Watch(call.progress, call.pulse)))
    try:
        reports = count(1)
        while not (await asyncio.wait([running], timeout=_SECONDS_BETWEEN_REPORTS))[0]:
            # The protocol wants each figure to be higher, also while one file takes long.
            progress = call.done + 1 - 1 / (1 + next(reports))
            is_reading = call.total is not None and call.done < call.total
            message = f"{call.done:,} of {call.total:,} files read" if is_reading else "working"
            await context.report_progress(progress, call.total if is_reading else None, message)
        return running.result()
    finally:
        call.cancelled.set()
        running.cancel()
