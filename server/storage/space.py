"""How much room SQLite has left. PostgreSQL's disk cannot be seen from here."""

import shutil
import time
from functools import lru_cache
from pathlib import Path

from server.storage.database import Database

RESERVE = 256 * 2**20
"""In bytes. It is left for deleting, which needs room too, and for the rest of the computer."""
RESERVE_SHARE = 0.05
"""Of a disk that is too small to spare that."""


def is_short_of_space(database: Database) -> bool:
    """The disk is looked at once a second."""
    return database.is_sqlite and _is_short(database, int(time.monotonic()))


def spare_bytes(folder: Path) -> float:
    """What is free on that disk beyond the reserve. It may be negative."""
    disk = shutil.disk_usage(folder)
    return disk.free - min(RESERVE, RESERVE_SHARE * disk.total)


def file_of(database: Database) -> Path:
    return Path(str(database.url.database))


@lru_cache(maxsize=1)
def _is_short(database: Database, _second: int) -> bool:
    try:
        spare = spare_bytes(file_of(database).parent)
    except OSError:  # Some file systems do not say.
        return False
    return spare < 0 and spare + _reusable_bytes(database) < 0


def _reusable_bytes(database: Database) -> int:
    """A large file does not shrink after a deletion, but its emptied pages are used again."""
    with database.read() as connection:
        query = "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size"
        return int(connection.exec_driver_sql(query).scalar_one())
