"""Every worker looks now and then for a chore that is due, and the first to claim it in the database does it."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from flask import Flask
from sqlalchemy import delete, insert, select

from server.classroom.control import delete_expired
from server.runtime.settings import Settings, StartupError
from server.storage.daily_backups import back_up_daily
from server.storage.database import Database
from server.storage.owners import delete_if_empty, empty_records
from server.storage.plans import delete_expired_plans
from server.storage.schema import site
from server.storage.signals import forget_old_signals
from server.web.errors import DATABASE_ERRORS

LOOK_EVERY = 30
OFTEN = 300
DAILY = 86_400

logger = logging.getLogger(__name__)


class Chore(NamedTuple):
    name: str
    seconds: float
    do: Callable[[], None]


def keep_up(app: Flask) -> None:
    """For as long as this worker lives."""

    def look() -> None:
        while True:
            time.sleep(LOOK_EVERY)
            do_what_is_due(app.extensions["database"], app.extensions["settings"])

    threading.Thread(target=look, name="upkeep", daemon=True).start()


def do_what_is_due(database: Database, settings: Settings) -> None:
    """A chore that fails is logged, and holds up no other."""
    for chore in (
        Chore("expired classes", OFTEN, partial(delete_expired, database)),
        Chore("expired plans and signals", OFTEN, partial(_delete_plans_and_signals, database)),
        Chore("empty records", DAILY, partial(_delete_empty_records, database)),
        Chore("daily backup", OFTEN, partial(back_up_daily, database, settings)),
    ):
        try:
            if _claim(database, chore):
                chore.do()
        except (*DATABASE_ERRORS, OSError, StartupError) as error:
            logger.error("Upkeep could not see to the %s: %s", chore.name, getattr(error, "orig", error))


def _claim(database: Database, chore: Chore) -> bool:
    name = f"upkeep: {chore.name}"
    with database.write(name) as connection:
        last_done = float(connection.scalar(select(site.c.value).where(site.c.name == name)) or 0)
        if abs(time.time() - last_done) < chore.seconds:  # The clock may have been put back.
            return False
        connection.execute(delete(site).where(site.c.name == name))
        connection.execute(insert(site), {"name": name, "value": str(time.time())})
        return True


def _delete_plans_and_signals(database: Database) -> None:
    with database.write() as connection:
        delete_expired_plans(connection)
        forget_old_signals(connection)


def _delete_empty_records(database: Database) -> None:
    with database.read() as connection:
        players = empty_records(connection)
    for player_id in players:
        began = time.monotonic()
        with database.write(player_id) as connection:
            delete_if_empty(connection, player_id)
        time.sleep(time.monotonic() - began)  # Moves have the database at least half of the time.
