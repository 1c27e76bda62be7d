"""Brings the database up to date at start, and refuses one that it must not touch."""

import re
from enum import Enum, auto
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine, inspect, text
from sqlalchemy.exc import DBAPIError

from engine.core.messages import say
from server.runtime.settings import StartupError
from server.storage import damage
from server.storage.database import Database, lock
from server.storage.files import open_read_only
from server.storage.schema import metadata

MIGRATIONS = Path(__file__).parent / "migrations"
REVISIONS = sorted(path.name[1:5] for path in MIGRATIONS.glob("versions/v*.py"))
"""Read from the file names, so that an up-to-date database starts without loading Alembic."""


class _Fault(Enum):
    NEWER = auto()
    FOREIGN = auto()
    DAMAGED = auto()


class _UnfitError(Exception):
    def __init__(self, fault: _Fault) -> None:
        self.fault = fault


def migrate(database: Database) -> None:
    """Applies the migrations that the database lacks, or raises a `StartupError` and leaves it as it is."""
    place = database.url.database if database.is_sqlite else database.url.render_as_string(hide_password=True)
    try:
        if database.is_sqlite:
            revision = _examine_file(Path(str(place)))
            database.use_write_ahead_log()
        else:
            with database.read() as connection:
                revision = _revision(connection)
        if revision != REVISIONS[-1]:
            _upgrade(database)
    except (_UnfitError, DBAPIError, OSError, UnicodeError) as error:
        raise StartupError(_explain(error, str(place))) from error


def _explain(error: Exception, place: str) -> str:
    fault = error.fault if isinstance(error, _UnfitError) else None
    if fault is _Fault.NEWER:
        return say(
            "The database {place} was made by a newer Oddsmith, and has been left as it is. "
            "Update Oddsmith, or point ODDSMITH_DATA_DIR or ODDSMITH_DATABASE_URL somewhere else.",
            place=place,
        )
    if fault is _Fault.FOREIGN:
        return say(
            "The database {place} belongs to another program, and has been left as it is. "
            "Oddsmith needs a database of its own: point ODDSMITH_DATA_DIR or ODDSMITH_DATABASE_URL somewhere else.",
            place=place,
        )
    if fault is _Fault.DAMAGED or isinstance(error, UnicodeError) or damage.is_damage(error):
        return say(
            "The database {place} is damaged, and has been left as it is. "
            "Restore a backup. Or, to start afresh, move it away with any -wal and -shm files beside it.",
            place=place,
        )
    return say(
        "The database {place} cannot be opened ({cause}), and has been left as it is. "
        "Check that it is within reach, writable, unlocked and not full, and try again.",
        place=place,
        cause=str(getattr(error, "orig", error)).partition("\n")[0],
    )


def _examine_file(file: Path) -> str | None:
    """Its revision. This connection is read-only, as any other would write its log into the file on closing."""
    if not file.exists():
        return None
    if file.is_file() and damage.is_cut_short(file):
        raise _UnfitError(_Fault.DAMAGED)
    reader = create_engine("sqlite://", creator=lambda: open_read_only(file), poolclass=NullPool)
    with reader.connect() as connection:
        revision = _revision(connection)
        whole = revision != REVISIONS[-1] or file.stat().st_size <= damage.CHECKED_WHOLE_UP_TO
        if not damage.has_sound_pages(connection, whole):
            raise _UnfitError(_Fault.DAMAGED)
    return revision


def _revision(connection: Connection) -> str | None:
    """None for an empty database."""
    tables = inspect(connection).get_table_names()
    if not tables:
        return None
    revision = (
        str(connection.scalar(text("SELECT version_num FROM alembic_version"))) if "alembic_version" in tables else ""
    )
    if not re.fullmatch("[0-9]{4}", revision):
        raise _UnfitError(_Fault.DAMAGED if metadata.tables.keys() <= set(tables) else _Fault.FOREIGN)
    if revision not in REVISIONS:
        raise _UnfitError(_Fault.NEWER)
    # Listed again, since another server may have migrated in between.
    tables = inspect(connection).get_table_names()
    if "rounds" not in tables:
        raise _UnfitError(_Fault.FOREIGN)
    if revision == REVISIONS[-1] and not metadata.tables.keys() <= set(tables):
        raise _UnfitError(_Fault.DAMAGED)
    return revision


def _upgrade(database: Database) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with database.write() as connection:
        if not database.is_sqlite:  # Another server's migration may take far longer than a move.
            connection.exec_driver_sql("SET LOCAL lock_timeout = '10min'")
        lock(connection, "migrations")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
