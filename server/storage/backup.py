"""A backup is one SQLite file with every table and the secret key, whichever database it came from."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, delete, func, insert, inspect, select, text

from engine.core.messages import say
from server.runtime.settings import Settings, StartupError
from server.storage.database import Database
from server.storage.files import open_read_only
from server.storage.migrate import REVISIONS, migrate
from server.storage.schema import metadata, site
from server.storage.secret_key import store_key, stored_key

BATCH = 5000
SCRATCH_PREFIX = ".oddsmith-"


class BackupError(StartupError):
    """A backup or a restore that was refused, having changed nothing."""


def back_up(database: Database, path: Path, secret_key: str = "") -> None:
    """Copies one instant, and blocks no writer. The file appears only once it is whole."""
    taken = BackupError(say("{file} already exists, and has been left as it is. Choose another name.", file=path))
    if os.path.lexists(path):
        raise taken
    with _snapshot(database) as source, _scratch(path.absolute().parent) as (copy, file):
        if database.is_sqlite:
            with database.read() as connection:  # SQLite copies by itself, and so leaves the interpreter to moves.
                connection.exec_driver_sql("VACUUM INTO ?", (str(file),))
        else:
            migrate(copy)
            with copy.write() as target:
                _copy_tables(source, target)
        if secret_key:
            with copy.write() as target:
                store_key(target, secret_key)
        copy.close()
        with closing(sqlite3.connect(file)) as finished:
            finished.execute("PRAGMA journal_mode = DELETE")  # One file, which opens on a read-only disk too.
        with file.open("rb+") as written:
            os.fsync(written.fileno())
        file.chmod(0o600)
        try:
            path.touch(exist_ok=False)  # Claims the name, in case another backup has just taken it.
        except FileExistsError:
            raise taken from None
        file.replace(path)


@contextmanager
def opened_backup(path: Path) -> Iterator[Connection]:
    """A checked copy, brought up to date. The backup itself is only read."""
    with _scratch() as (copy, file):
        try:
            with closing(open_read_only(path.absolute())) as original, closing(sqlite3.connect(file)) as duplicate:
                original.backup(duplicate)
                (revision,) = duplicate.execute("SELECT max(version_num) FROM alembic_version").fetchone()
                if (finding := duplicate.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                    raise sqlite3.DatabaseError(finding)
        except sqlite3.Error as error:
            raise BackupError(
                say("{file} is damaged, or is not an Oddsmith backup ({cause}). Try another.", file=path, cause=error)
            ) from error
        if revision not in REVISIONS:
            raise BackupError(
                say("{file} was made by a newer Oddsmith. Update Oddsmith, and then restore it.", file=path)
            )
        migrate(copy)
        with copy.read() as connection:
            yield connection


def restore(source: Connection, database: Database) -> str | None:
    """Replaces every table in one transaction. Returns the backup's secret key."""
    with database.write() as target:
        if not database.is_sqlite:
            names = ", ".join(metadata.tables)
            target.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")
        for table in metadata.sorted_tables:
            target.execute(delete(table))
        _copy_tables(source, target)
        if not database.is_sqlite:
            _continue_numbering(target)
        return stored_key(target)


def holds_records(database: Database) -> bool:
    with database.read() as connection:
        tables = (table for table in metadata.sorted_tables if table is not site)
        return any(connection.execute(select(table).limit(1)).first() for table in tables)


@contextmanager
def _snapshot(database: Database) -> Iterator[Connection]:
    nothing = BackupError(
        say("There is nothing to back up. Give this command the server's ODDSMITH_DATA_DIR or ODDSMITH_DATABASE_URL.")
    )
    if database.is_sqlite and not Path(str(database.url.database)).is_file():
        raise nothing
    with database.engine.connect() as connection:
        if database.is_sqlite:
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        if not inspect(connection).has_table("alembic_version"):
            raise nothing
        if connection.scalar(text("SELECT version_num FROM alembic_version")) != REVISIONS[-1]:
            raise BackupError(say("The database belongs to another version of Oddsmith. Back it up with that version."))
        yield connection


@contextmanager
def _scratch(parent: Path | None = None) -> Iterator[tuple[Database, Path]]:
    with (
        TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=parent) as folder,
        closing(Database(Settings(Path(folder)))) as database,
    ):
        yield database, Path(str(database.url.database))


def _copy_tables(source: Connection, target: Connection) -> None:
    for table in metadata.sorted_tables:
        rows = source.execute(select(table).execution_options(yield_per=BATCH))
        for batch in rows.mappings().partitions():
            target.execute(insert(table), [dict(row) for row in batch])


def _continue_numbering(connection: Connection) -> None:
    """PostgreSQL's sequences take no notice of ids that were inserted as given."""
    for table in metadata.sorted_tables:
        if (serial := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, serial.name)
            connection.execute(select(func.setval(sequence, func.coalesce(func.max(serial), 0) + 1, False)))
