"""PostgreSQL, reached directly or through a pooler such as PgBouncer, in as few round trips as a move allows."""

import hashlib
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import URL, BigInteger, Connection, bindparam, create_engine, event, func, select
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.pool import ConnectionPoolEntry

from engine.core.messages import say
from server.runtime.settings import StartupError
from server.storage.prepared import Prepared

CONNECTIONS = 10
"""One for each of a worker's eight threads, and two for its watches. They are opened as needed, and then kept."""
SPARE_CONNECTIONS = 2
TRUSTED_SECONDS = 5
"""A connection that has rested longer is tried before use, as a firewall or a power cut can end one silently."""

_POOLED = "pooled"
_USED_AT = "used at"
_BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED"  # What is read after a lock must be the latest.
_LOCK = Prepared(select(func.pg_advisory_xact_lock(bindparam("number", type_=BigInteger))))
# Every level of synchronous_commit but "off" reaches the disk, and a stricter one is the owner's choice.
# Plans are kept, and at the usual page cost those made while a class is small would read all of it once it is large.
_CONFIGURE = """SELECT set_config('lock_timeout', '{patience}s', {local}),
    set_config('idle_in_transaction_session_timeout', '{frozen}s', {local}),
    set_config('random_page_cost', '1.1', {local}),
    set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), {local})"""


class PostgreSQL:
    """Its connections start no transaction by themselves, so a read holds none."""

    def __init__(self, url: URL, patience: float, frozen: float) -> None:
        self._for_session = _CONFIGURE.format(patience=patience, frozen=frozen, local=False)
        self._for_transaction = _CONFIGURE.format(patience=patience, frozen=frozen, local=True)
        try:
            self.engine = create_engine(
                url,
                connect_args={"connect_timeout": patience, "client_encoding": "utf8"},
                isolation_level="AUTOCOMMIT",
                hide_parameters=True,
                pool_size=CONNECTIONS,
                max_overflow=SPARE_CONNECTIONS,
                pool_timeout=patience,
                pool_use_lifo=True,
            )
        except ImportError as error:
            raise StartupError(say('PostgreSQL needs its driver. Run: pip install "psycopg[binary]"')) from error
        event.listen(self.engine, "connect", self._configure)
        event.listen(self.engine, "checkout", self._replace_if_dead)

    @contextmanager
    def transaction(self, locks: Iterable[str], shared: str) -> Iterator[Connection]:
        """One round trip begins it and takes its locks, in order."""
        with self.engine.begin() as connection:
            opening = [_BEGIN]
            if connection.info[_POOLED]:
                opening.append(self._for_transaction)
            if shared:
                opening.append(f"SELECT pg_advisory_xact_lock_shared({_number_of(shared)})")
            connection.exec_driver_sql("; ".join([*opening, *map(_locking, locks)])).close()
            yield connection

    def _configure(self, driver: Any, entry: ConnectionPoolEntry) -> None:
        """Through a pooler, each transaction may get another session, so none can keep settings or prepared statements.

        A pooler gives itself away by greeting its client with a process id of its own making.
        """
        direct = driver.execute(f"{self._for_session} WHERE pg_backend_pid() = {driver.info.backend_pid}").fetchone()
        entry.info[_POOLED] = not direct
        entry.info[_USED_AT] = time.monotonic()
        if not direct:
            driver.prepare_threshold = None

    def _replace_if_dead(self, driver: Any, entry: ConnectionPoolEntry, _: object) -> None:
        """A server that stopped has closed the socket, which takes no round trip to see."""
        now = time.monotonic()
        try:
            driver.pgconn.consume_input()  # Its farewell, if it sent one,
            driver.pgconn.consume_input()  # and then the end of the stream.
            if now > entry.info[_USED_AT] + TRUSTED_SECONDS:
                driver.execute("SELECT 1")
        except self.engine.dialect.loaded_dbapi.Error as error:
            raise DisconnectionError from error
        entry.info[_USED_AT] = now


def take_lock(connection: Connection, name: str) -> None:
    """Until the transaction ends."""
    _LOCK.run(connection, {"number": _number_of(name)})


def _locking(name: str) -> str:
    return f"SELECT pg_advisory_xact_lock({_number_of(name)})"


def _number_of(name: str) -> int:
    return int.from_bytes(hashlib.blake2s(name.encode(errors="replace"), digest_size=8).digest(), signed=True)
