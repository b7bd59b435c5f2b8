"""A lock on a folder in an object store: an object that its holder keeps rewriting.

It is created only if it is absent. A store that ignores this condition may let two runs create it,
so each looks that it still holds the lock before it changes anything.
"""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count

from ...domain.base.errors import ChunkfitError, OutputError
from .bucket_access import Bucket

_SECONDS_BETWEEN_LOOKS = 0.2
_SECONDS_BETWEEN_RENEWALS = 3
# A lock that stays the same for so long was left by a run that was killed.
_SECONDS_UNTIL_STALE = 15


class BucketLock:
    """The lock of one writer on one folder."""

    def __init__(self, bucket: Bucket) -> None:
        self._bucket = bucket
        self._key = f"{bucket.key}/.chunkfit.lock"
        self._token = os.urandom(16).hex().encode()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Wait for the lock, and hold it."""
        self._acquire()
        released = threading.Event()
        renewing = threading.Thread(target=self._renew, args=(released,), daemon=True)
        renewing.start()
        try:
            yield
        finally:
            released.set()
            renewing.join()
            with suppress(ChunkfitError):  # It goes stale instead.
                if self._is_ours():
                    self._bucket.attempt(lambda store: store.rm_file(self._key))

    def require_held(self) -> None:
        """Raise `OutputError` if another run has taken the lock."""
        if not self._is_ours():
            raise OutputError(f"another run is writing to {self._bucket.url}. Wait, and run again.")

    def holder(self) -> bytes | None:
        """Return what the lock says now, or `None` if nobody holds it."""
        found: bytes | None = self._bucket.attempt(lambda store: store.cat_file(self._key))
        return found

    def _is_ours(self) -> bool:
        return (self.holder() or b"").startswith(self._token)

    def _acquire(self) -> None:
        seen, since = None, time.monotonic()
        while (holder := self.holder()) != self._token:
            if holder != seen:
                seen, since = holder, time.monotonic()
            if holder is None:
                self._write(self._token, "create")
            elif time.monotonic() - since > _SECONDS_UNTIL_STALE:
                self._write(self._token, "overwrite")
            else:
                time.sleep(_SECONDS_BETWEEN_LOOKS)

    def _renew(self, released: threading.Event) -> None:
        for number in count():
            if released.wait(_SECONDS_BETWEEN_RENEWALS):
                return
            with suppress(ChunkfitError):
                if self._is_ours():
                    self._write(b"%s %d" % (self._token, number), "overwrite")

    def _write(self, content: bytes, mode: str) -> None:
        with self._bucket.reached() as store:
            try:
                store.pipe_file(self._key, content, mode=mode)
            except OSError:
                if mode != "create":
                    raise
                # Stores word a lost race in many ways, and some refuse the condition itself.
                if self.holder() is None:
                    store.pipe_file(self._key, content, mode="overwrite")
