"""SQLite has one writer at a time, and others sleep and retry for up to 100 ms. Queueing outside it is far quicker."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy.exc import TimeoutError as BusyError

if sys.platform != "win32":
    import fcntl

RETRY_SECONDS = 0.0002


class WriterQueue:
    """Threads queue on a lock, and workers on the database's folder. SQLite's own locks still guard the data."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._threads = threading.Lock()

    @contextmanager
    def turn(self, patience: float) -> Iterator[None]:
        deadline = time.monotonic() + patience
        if not self._threads.acquire(timeout=patience):
            raise BusyError("The database is busy.")
        held = None
        try:
            if sys.platform != "win32":
                with suppress(OSError):  # Some file systems have no such locks.
                    held = os.open(self._folder, os.O_RDONLY)
                    _lock(held, deadline)
            yield
        finally:
            if held is not None:
                os.close(held)
            self._threads.release()


def _lock(descriptor: int, deadline: float) -> None:
    while time.monotonic() < deadline:
        with suppress(BlockingIOError):
            return fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        time.sleep(RETRY_SECONDS)
    return None
