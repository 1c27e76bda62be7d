"""The copies of Oddsmith that are running on a data folder.

Each keeps a lock on an empty file that is named for its address. The system frees the lock however the process ends, so
a file that is left behind means nothing. SQLite does the locking, as it knows how on every system.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote, unquote


def running_copy(data_dir: Path) -> tuple[str, int] | None:
    """The address and port of one, which may still be starting."""
    for marker in sorted(data_dir.glob("running/*@*")):
        port, _, address = marker.name.partition("@")
        if port.isdecimal() and _is_held(marker):
            return unquote(address), int(port)
    return None


@contextmanager
def marked_as_running(data_dir: Path, address: str, port: int) -> Iterator[bool]:
    """False if another copy has just claimed the same port. A folder that takes no marker is no reason not to serve."""
    marker = data_dir / "running" / f"{port}@{quote(address)}"
    with closing(sqlite3.connect(":memory:", timeout=0.5, isolation_level=None)) as lock:
        try:
            marker.parent.mkdir(exist_ok=True)
            lock.execute("ATTACH ? AS marker", [str(marker)])
            lock.execute("PRAGMA marker.journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            claimed = True
        except (OSError, sqlite3.Error) as error:
            claimed = not _is_busy(error)
        yield claimed


def _is_held(marker: Path) -> bool:
    try:
        with closing(sqlite3.connect(marker, timeout=0)) as probe:
            probe.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return _is_busy(error)
    return False


def _is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
