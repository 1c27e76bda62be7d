"""A few daily backups of SQLite, in the data folder. PostgreSQL has its own tools for that."""

import logging
import shutil
import time
from datetime import date
from pathlib import Path

from engine.core.messages import say, say_count
from server.runtime.settings import Settings
from server.storage.backup import SCRATCH_PREFIX, back_up, holds_records
from server.storage.database import Database
from server.storage.space import file_of, spare_bytes

KEPT = 3
KEPT_DAYS = 7
ROOM_NEEDED = 2
"""In copies of the database: one for the backup, and one for the database to grow."""
ABANDONED_AFTER = 3600
"""In seconds. A half-made backup that has lain so long was cut off by a kill."""

_DAY = 86_400
logger = logging.getLogger(__name__)


def back_up_daily(database: Database, settings: Settings) -> None:
    """If the backup fails, as on a damaged database, the old ones all stay."""
    if not database.is_sqlite:
        return
    folder = settings.data_dir / "backups"
    for scratch in folder.glob(f"{SCRATCH_PREFIX}*"):
        if _age(scratch) > ABANDONED_AFTER:
            shutil.rmtree(scratch)
    todays = folder / f"daily-{date.today()}.sqlite3"
    if not todays.exists() and holds_records(database):
        if spare_bytes(settings.make_data_dir()) > ROOM_NEEDED * file_of(database).stat().st_size:
            folder.mkdir(mode=0o700, exist_ok=True)
            back_up(database, todays, settings.secret_key)
        else:
            logger.warning("There is too little disk space for today's backup in %s.", folder)
    newest_first = sorted(folder.glob("daily-????-??-??.sqlite3"), key=_age)
    for rank, backup in enumerate(newest_first):
        if rank >= KEPT or _age(backup) > KEPT_DAYS * _DAY:
            backup.unlink()


def backup_notice(database: Database) -> str:
    """For a page that deletes."""
    if not database.is_sqlite:
        return say("Backups that were made of this server keep a copy until they are deleted.")
    return say_count(
        "Oddsmith's daily backups keep a copy for up to {count} day, and longer while Oddsmith is not running. "
        "A backup that was downloaded keeps one until it is deleted.",
        "Oddsmith's daily backups keep a copy for up to {count} days, and longer while Oddsmith is not running. "
        "A backup that was downloaded keeps one until it is deleted.",
        KEPT_DAYS,
    )


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime
