"""Connections and transactions, alike on SQLite and PostgreSQL."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from engine.core.messages import say
from server.runtime.context import this_app
from server.runtime.settings import Settings, StartupError
from server.storage.postgresql import PostgreSQL, take_lock
from server.storage.prepared import Prepared
from server.storage.write_ahead_log import WriteAheadLog
from server.storage.writer_queue import WriterQueue

PATIENCE_SECONDS = 3
"""How long a request waits for a lock or a connection before the player is asked to try again."""
FROZEN_SECONDS = 30
"""After this long, PostgreSQL ends a silent transaction, so that a server that vanished leaves no class locked."""
REBUILT_UP_TO = 64 * 2**20
"""A SQLite file that holds more is not rebuilt after a deletion, as that would hold up every move for too long."""
SCRUB_RETRY_SECONDS = 5
PAGES_IN_LOG = 4000
"""At this length SQLite copies its log into the file, while every writer waits. Its own 1,000 is only 70 moves."""

_ERASED = "erased"
_BYTES_IN_USE = (
    "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)
_BEGIN = Prepared(text("BEGIN IMMEDIATE"))


class Database:
    def __init__(self, settings: Settings) -> None:
        self.url = _url(settings)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._postgresql = None if self.is_sqlite else PostgreSQL(self.url, PATIENCE_SECONDS, FROZEN_SECONDS)
        self.engine = self._postgresql.engine if self._postgresql else _sqlite_engine(self.url)
        self._writers = WriterQueue(Path(self.url.database or "").parent)
        self.log = WriteAheadLog(Path(str(self.url.database))) if self.is_sqlite else None
        self._writer: Connection | None = None
        self._scrubbing = threading.Lock()
        self._retry: threading.Timer | None = None

    def read(self) -> Connection:
        """Use in a `with` block. Each statement sees what was committed before it began."""
        return self.engine.connect()

    @contextmanager
    def write(self, *locks: str, shared: str = "") -> Iterator[Connection]:
        """One transaction. Those that name the same lock run one at a time, across threads, workers and servers.

        Any number may hold a `shared` lock together, but not while another holds it as its own.
        When it ends, what it wrote is on the disk.
        """
        if self._postgresql:
            with self._postgresql.transaction(locks, shared) as connection:
                yield connection
            return
        assert self.log
        with self._writers.turn(PATIENCE_SECONDS):
            # There is one writer at a time, so one connection serves them all, and its cache of pages stays good.
            connection = self._writer or self.engine.connect()
            self._writer = None
            try:
                with connection.begin():
                    _BEGIN.run(connection, {})
                    yield connection
                    erased = connection.info.pop(_ERASED, False)
            except BaseException:
                connection.close()
                raise
            self._writer = connection
            commit = self.log.count_commit()
        self.log.flush(commit)
        if erased:
            self._scrub()

    def use_write_ahead_log(self) -> None:
        """For SQLite. It refuses at once, with no wait, if two servers ask together, so they take turns."""
        with self._writers.turn(PATIENCE_SECONDS), self.read() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")

    def close(self) -> None:
        if self._retry:
            self._retry.cancel()
        with suppress(SQLAlchemyError), self._writers.turn(PATIENCE_SECONDS):
            if self._writer:
                self._writer.close()
            self._writer = None
        self.engine.dispose()

    def _scrub(self, rebuild: bool = True) -> None:
        """Removes what SQLite keeps of deleted rows: stray copies in the file's pages, and old pages in the log.

        The log cannot be emptied under a long read, such as a backup, so then this is tried again.
        """
        busy = True
        with suppress(SQLAlchemyError), self._scrubbing, self.read() as connection:
            connection.detach()  # Its settings must not return to the pool.
            run = connection.exec_driver_sql
            run("PRAGMA busy_timeout = 250")
            run("PRAGMA wal_autocheckpoint = 0")
            if rebuild and run(_BYTES_IN_USE).scalar_one() <= REBUILT_UP_TO:
                with self._writers.turn(PATIENCE_SECONDS), suppress(SQLAlchemyError):  # A full disk has no room for it.
                    run("VACUUM")
            rebuild = False
            run("PRAGMA wal_checkpoint(PASSIVE)").one()  # Moves go on while the bulk of the log is copied.
            with self._writers.turn(PATIENCE_SECONDS):
                busy = run("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]
        if busy:
            if self._retry:
                self._retry.cancel()
            self._retry = threading.Timer(SCRUB_RETRY_SECONDS, self._scrub, [rebuild])
            self._retry.daemon = True
            self._retry.start()


def leave_no_trace(connection: Connection) -> None:
    """Within `write`: once it commits, what it deleted cannot be read in SQLite's files."""
    connection.info[_ERASED] = True


def lock(connection: Connection, name: str) -> None:
    """Takes one more lock within `write`. On SQLite a transaction that writes already excludes all others."""
    if connection.dialect.name != "sqlite":
        take_lock(connection, name)


def database() -> Database:
    found: Database = this_app().extensions["database"]
    return found


def _url(settings: Settings) -> URL:
    if not settings.database_url:
        return URL.create("sqlite", database=str(settings.make_data_dir() / "oddsmith.sqlite3"))
    unusable = StartupError(
        say("ODDSMITH_DATABASE_URL must look like postgresql://user:password@host/name or sqlite:///file.")
    )
    try:
        url = make_url(settings.database_url)
    except (ArgumentError, ValueError) as error:
        raise unusable from error
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise unusable
    return url


def _sqlite_engine(url: URL) -> Engine:
    # With no isolation level the driver starts no transactions, which leaves that to `write`.
    options = {"timeout": PATIENCE_SECONDS, "isolation_level": None}
    engine = create_engine(
        url, connect_args=options, hide_parameters=True, pool_timeout=PATIENCE_SECONDS, pool_use_lifo=True
    )

    @event.listens_for(engine, "connect")
    def tune(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA synchronous = NORMAL")  # WriteAheadLog does the flushing that FULL would.
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute(f"PRAGMA wal_autocheckpoint = {PAGES_IN_LOG}")

    return engine
