"""Recognising a damaged database, without writing to it."""

import sqlite3
from pathlib import Path

from sqlalchemy import Connection, inspect

CHECKED_WHOLE_UP_TO = 32 * 2**20
"""In bytes. Reading all of a larger file would hold up the start."""

_SMALLEST_PAGE = 512
_POSTGRESQL_CODES = ("XX001", "XX002")  # data_corrupted and index_corrupted.


def sqlite_code(error: Exception) -> int:
    """The primary result code, or 0."""
    return getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF


def is_damage(error: Exception) -> bool:
    postgresql_code = getattr(getattr(error, "orig", error), "sqlstate", None)
    return sqlite_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or postgresql_code in _POSTGRESQL_CODES


def is_cut_short(file: Path) -> bool:
    """SQLite would take some such files for new ones, and write over them."""
    size, log = file.stat().st_size, file.with_name(f"{file.name}-wal")
    try:
        logged = log.stat().st_size > 0
    except FileNotFoundError:
        logged = False
    # Beside a log, a last page that is half written can be made good from it.
    return size < _SMALLEST_PAGE if logged else size % _SMALLEST_PAGE > 0


def has_sound_pages(connection: Connection, whole: bool) -> bool:
    """For SQLite. Short of the whole, it reads both ends of each table, and raises if they are damaged."""
    if whole:
        return connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() == "ok"
    for table in inspect(connection).get_table_names():
        for order in ("ASC", "DESC"):
            name = connection.dialect.identifier_preparer.quote(table)
            connection.exec_driver_sql(f"SELECT * FROM {name} ORDER BY rowid {order} LIMIT 1").all()
    return True
