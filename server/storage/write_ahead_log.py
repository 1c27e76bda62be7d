"""Gets SQLite's commits onto the disk before they are acknowledged.

SQLite could flush each one itself, but would hold the only writer's lock meanwhile. Flushing its log afterwards lets
the next move go ahead, and lets commits that come close together share one flush.
"""

import os
import sqlite3
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform == "darwin":
    import fcntl


class FlushError(sqlite3.OperationalError):
    """The disk would not promise to keep what was committed."""


class WriteAheadLog:
    def __init__(self, database_file: Path) -> None:
        self.commits = 0
        self._path = f"{database_file.resolve()}-wal"
        self._flushed = 0
        self._flushing = threading.Lock()
        self._callers: set[int] = set()

    def count_commit(self) -> int:
        """Its number. The writer's turn must still be held."""
        self.commits += 1
        return self.commits

    def flush(self, commit: int) -> None:
        """Returns once that commit and all before it are on the disk."""
        if threading.get_ident() in self._callers:
            return
        with self._flushing:
            if self._flushed < commit:
                latest = self.commits
                self._flush_file()
                self._flushed = latest

    @contextmanager
    def flushed_by_caller(self) -> Iterator[None]:
        """Within it this thread's commits are not flushed. The caller must see to that before it answers anyone."""
        self._callers.add(threading.get_ident())
        try:
            yield
        finally:
            self._callers.discard(threading.get_ident())

    def _flush_file(self) -> None:
        """SQLite holds no lock on this file, so closing it drops none. It flushes the rest before it deletes it."""
        try:
            with suppress(FileNotFoundError), open(self._path, "r+b", buffering=0) as log:
                _reach_the_disk(log.fileno())
        except OSError as error:
            raise FlushError(error.strerror) from error


def _reach_the_disk(descriptor: int) -> None:
    if sys.platform == "darwin":
        with suppress(OSError):  # There fsync leaves data in the drive's cache, but not every volume has better.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    getattr(os, "fdatasync", os.fsync)(descriptor)
