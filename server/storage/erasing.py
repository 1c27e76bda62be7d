"""What a deleted class, task or record held is erased a little at a time, so that nobody's move waits for it.

The transaction that deletes it lists its ids in `erasures`, so any server can finish the work after a kill.
"""

import sqlite3
import threading
import time
from collections.abc import Collection
from contextlib import suppress

from sqlalchemy import Connection, delete, select, text, tuple_
from sqlalchemy.exc import SQLAlchemyError

from server.storage.attempts import delete_attempts
from server.storage.database import Database, leave_no_trace
from server.storage.schema import decisions, erasures, notes, places, replies, results, rounds, scores, task_work

ROWS_AT_ONCE = 500
ATTEMPTS_AT_ONCE = 10
IDS_AT_ONCE = 100
STEPS_BEFORE_THE_REPLY = 4

# Notes and rounds go first, as links lead to them.
_HELD_BY = (
    notes.c.player_id,
    rounds.c.owner,
    replies.c.activity_id,
    places.c.activity_id,
    task_work.c.task_id,
    scores.c.player_id,
    results.c.owner,
    decisions.c.owner,
)
_MARK = text("INSERT INTO erasures (id) VALUES (:id) ON CONFLICT DO NOTHING")
_TROUBLE = (SQLAlchemyError, sqlite3.Error)
_in_background = threading.Lock()


def mark_for_erasing(connection: Connection, ids: Collection[str]) -> None:
    """Of players, students, activities or tasks, or names of attempts, never to be used again. Then call `erase`."""
    connection.execute(_MARK, [{"id": one} for one in ids])


def erase(database: Database) -> None:
    """A little is erased at once, and the rest in the background. If the database is in trouble, upkeep does it."""
    with suppress(*_TROUBLE):
        with database.read() as connection:
            if not connection.scalar(select(erasures.c.id).limit(1)):
                return
        more = all(_erase_some(database) for _ in range(STEPS_BEFORE_THE_REPLY))
        if more and _in_background.acquire(blocking=False):
            threading.Thread(target=_erase_the_rest, args=[database], name="erasing", daemon=True).start()


def _erase_the_rest(database: Database) -> None:
    try:
        with suppress(*_TROUBLE):
            began = time.monotonic()
            while _erase_some(database):
                time.sleep(time.monotonic() - began)  # Moves have the database at least half of the time.
                began = time.monotonic()
    finally:
        _in_background.release()


def _erase_some(database: Database) -> bool:
    """One short transaction. Returns whether there may be more."""
    with database.write("erasing") as connection:
        ids = connection.scalars(select(erasures.c.id).limit(IDS_AT_ONCE)).all()
        if delete_attempts(connection, ids, ATTEMPTS_AT_ONCE) == ATTEMPTS_AT_ONCE:
            return True
        room = ROWS_AT_ONCE
        for column in _HELD_BY:
            key = column.table.primary_key.columns
            some = select(*key).where(column.in_(ids)).limit(room)
            room -= connection.execute(delete(column.table).where(tuple_(*key).in_(some))).rowcount
            if not room:
                return True
        connection.execute(delete(erasures).where(erasures.c.id.in_(ids)))
        if len(ids) == IDS_AT_ONCE:
            return True
        leave_no_trace(connection)
        return False
