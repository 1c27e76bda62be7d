"""Opening an SQLite file without changing it."""

import os
import sqlite3
from pathlib import PurePath
from urllib.parse import quote

from server.storage.database import PATIENCE_SECONDS


def open_read_only(file: PurePath) -> sqlite3.Connection:
    # Slashes are quoted too, or SQLite would take the start of a network path for a host, and refuse it.
    address = f"file:{quote(os.fsencode(file), safe='')}?mode=ro"
    return sqlite3.connect(address, timeout=PATIENCE_SECONDS, uri=True)
