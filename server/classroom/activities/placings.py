"""A tournament's field, and its placings. A large one takes seconds, so it is worked out while the pages wait.

Whichever request finds the stored placings out of date sets the work going, so it outlives a killed worker.
"""

import json
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import Connection

from engine.analysis.measurable import AnyMeasurable
from engine.analysis.tournament import Placing, round_robin
from server.runtime.memory import Memory
from server.storage.activities import Activity, find_activity
from server.storage.classrooms import Classroom, change_classroom, find_classroom
from server.storage.database import Database, database
from server.storage.notes import class_notes, read_note, write_note
from server.web.errors import DATABASE_ERRORS
from server.web.watching import behind_front

PATIENCE_SECONDS = 0.25
"""Pages wait until the work is this old, so that a small class sees its results at once."""
_NOTE = "placings"
"""A note of the activity's. In its own row they would be read at every phone's request."""

Placings = Mapping[str, Placing]
"""By entrant, the best first."""


class _Work(NamedTuple):
    placings: Future[Placings]
    began: float


_work: Memory[object, _Work] = Memory(32)
_worker = ThreadPoolExecutor(1)
_one_round_robin = threading.Lock()


def entry_note(activity: Activity) -> str:
    return f"entry {activity.id}"


def entries_in(connection: Connection, activity: Activity) -> dict[str, str]:
    return class_notes(connection, activity.classroom_id, entry_note(activity))


def hand_name(rule: str, number: int) -> str:
    return f"hand {number} {rule}"


def hand_entries(activity: Activity) -> dict[str, str]:
    return {hand_name(rule, number): rule for rule, count in activity.hands().items() for number in range(count)}


def field_of(connection: Connection, activity: Activity) -> dict[str, str]:
    """The students' entries, and one for each hand."""
    return entries_in(connection, activity) | hand_entries(activity)


def placings_now(connection: Connection, activity: Activity) -> Placings:
    """However long it takes."""
    field = field_of(connection, activity)
    stored = _stored(connection, activity, field)
    return _worked_out(activity, field) if stored is None else stored


def needs_working_out(connection: Connection, activity: Activity) -> bool:
    return _stored(connection, activity, field_of(connection, activity)) is None


def placings_if_ready(connection: Connection, classroom: Classroom, activity: Activity) -> Placings | None:
    """Not within `write`. Only the front answers without them, as only it can tell the pages when they are ready."""
    work = _work.recall((classroom, activity.id), lambda: _Work(_begin(connection, activity), time.monotonic()))
    wait([work.placings], max(0, work.began + PATIENCE_SECONDS - time.monotonic()) if behind_front() else None)
    return work.placings.result() if work.placings.done() else None


def _begin(connection: Connection, activity: Activity) -> Future[Placings]:
    field = field_of(connection, activity)
    stored = _stored(connection, activity, field)
    if stored is None:
        return _worker.submit(_work_out_and_store, database(), activity, field)
    ready: Future[Placings] = Future()
    ready.set_result(stored)
    return ready


def _stored(connection: Connection, activity: Activity, field: Mapping[str, str]) -> Placings | None:
    """None if the field has changed since, as it does when a student is removed."""
    rows = read_note(connection, activity.id, _NOTE) or json.loads(activity.outcome)  # Where format 0004 had them.
    stored = {placing["who"]: Placing(**placing) for placing in rows or ()}
    return stored if {who: placed.strategy for who, placed in stored.items() if not placed.guest} == field else None


def _work_out_and_store(database: Database, activity: Activity, field: Mapping[str, str]) -> Placings:
    placings = _worked_out(activity, field)
    rows = [vars(placed) for placed in placings.values()]
    with suppress(*DATABASE_ERRORS), database.write(activity.classroom_id) as connection:
        classroom = find_classroom(connection, "id", activity.classroom_id)
        if classroom and find_activity(connection, activity.id) and read_note(connection, activity.id, _NOTE) != rows:
            write_note(connection, activity.id, _NOTE, rows)
            change_classroom(connection, classroom)
    return placings


def _worked_out(activity: Activity, field: Mapping[str, str]) -> Placings:
    with _one_round_robin:
        return _round_robin(activity.setup.game, tuple(field.items()))


@lru_cache(maxsize=32)
def _round_robin(game: AnyMeasurable, entries: tuple[tuple[str, str], ...]) -> Placings:
    return {placed.who: placed for placed in round_robin(game, dict(entries))}
