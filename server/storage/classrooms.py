"""Classes. A table of friends is stored as a class that has no teacher."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, update

from engine.core.language import DOLLAR
from engine.core.messages import as_name, say
from server.storage.erasing import mark_for_erasing
from server.storage.prepared import Prepared
from server.storage.schema import activities, devices, students, tasks
from server.storage.schema import rooms as classrooms
from server.storage.signals import forget_old_signals, signal
from server.storage.teachers import devices_of, forget_if_empty

KEPT_DAYS = 180
WARNING_DAYS = 45
FRIENDS_KEPT_HOURS = 6
REHEARSAL_KEPT_HOURS = 3


class Slide(StrEnum):
    """Which chart of the results the projector shows."""

    CHOICES = "choices"
    LUCK = "luck"
    CHANGE = "change"


@dataclass(frozen=True)
class Classroom:
    """`id` is public. `key` is the teacher's secret, and `device` the browser that opened the class.

    Only a table of friends has a `friends_setup`, which is the key of what they play.
    A `rehearsal` is a throwaway class of pretend students. With no `language`, each browser has its own.
    """

    id: str
    code: str
    key: str
    device: str
    opened_at: float
    used_at: float
    activity_id: str = ""
    address: str = ""
    plan: str = ""
    plan_step: int = 0
    slide: str = Slide.CHOICES
    locked: bool = False
    ended: bool = False
    hide_names: bool = False
    leaderboard: bool = False
    friends_setup: str = ""
    name: str = ""
    rehearsal: bool = False
    language: str = ""
    currency: str = DOLLAR

    @property
    def title(self) -> str:
        return as_name(self.name) or say("Class {code}", code=as_name(self.code))

    @property
    def days_left(self) -> int:
        """Until a class is deleted, unless it is used before then. One that is overdue may go any day."""
        return max(1, KEPT_DAYS - math.floor((time.time() - self.used_at) / 86_400))

    @property
    def expires_soon(self) -> bool:
        return not self.rehearsal and self.days_left <= WARNING_DAYS

    @property
    def lapsed(self) -> bool:
        """Whether it is a table of friends that has closed, and only waits to be deleted."""
        return bool(self.friends_setup) and self.used_at < _friends_kept_since()


on_finding: list[Callable[[Classroom], None]] = []
"""Each is told of every class that `find_classroom` finds."""

_CLASSROOMS = select(*(classrooms.c[field.name] for field in fields(Classroom)))
_CLASSROOM_BY = {
    name: Prepared(_CLASSROOMS.where(classrooms.c[name] == bindparam("value"))) for name in ("id", "code", "key")
}
_classroom = lru_cache(maxsize=32)(Classroom)  # Every request from a class finds the same row.


def find_by(connection: Connection, column: str, value: str) -> Classroom | None:
    """A class or a table of friends. Their codes are typed into the same box."""
    row = _CLASSROOM_BY[column].first(connection, value=value)
    return None if row is None else _classroom(*row)


def find_classroom(connection: Connection, column: str, value: str) -> Classroom | None:
    found = find_by(connection, column, value)
    if found is None or found.friends_setup:
        return None
    for listener in on_finding:
        listener(found)
    return found


def find_friends_table(connection: Connection, table_id: str) -> Classroom | None:
    found = find_by(connection, "id", table_id)
    return found if found and found.friends_setup and not found.lapsed else None


def classrooms_opened_by(connection: Connection, device: str, friends_setup: str = "") -> list[Classroom]:
    """The newest first: its classes, or else its tables of friends with that setup."""
    query = _CLASSROOMS.where(classrooms.c.device == device, classrooms.c.friends_setup == friends_setup)
    return [Classroom(*row) for row in connection.execute(query.order_by(classrooms.c.opened_at.desc()))]


def classes_taught_by(connection: Connection, device: str) -> list[Classroom]:
    """The list that this browser shares, the newest first. Rehearsals are not on it."""
    listed = classrooms.c.device.in_(devices_of(device)), classrooms.c.friends_setup == "", ~classrooms.c.rehearsal
    query = _CLASSROOMS.where(*listed).order_by(classrooms.c.opened_at.desc())
    return [Classroom(*row) for row in connection.execute(query)]


def seats_in_use(connection: Connection, device: str) -> list[tuple[Classroom, str]]:
    """The running classes and tables of friends in which this browser is really seated, with the student's name."""
    query = (
        _CLASSROOMS.add_columns(students.c.name)
        .join(students, students.c.room_id == classrooms.c.id)
        .join(devices, devices.c.student_id == students.c.id)
        .where(devices.c.device == device, devices.c.in_use, ~students.c.removed, ~classrooms.c.ended, ~_expired())
        .where(~classrooms.c.rehearsal)
        .order_by(classrooms.c.used_at.desc())
    )
    return [(Classroom(*classroom), name) for *classroom, name in connection.execute(query)]


def insert_classroom(connection: Connection, classroom: Classroom) -> None:
    connection.execute(insert(classrooms), vars(classroom))


def change_classroom(
    connection: Connection, classroom: Classroom, *, quietly: bool = False, **changes: Any
) -> Classroom:
    """Every change to what a class's pages show ends here. `used_at` always rises, so it serves as a version.

    If it is made `quietly`, pages that watch the class are not told.
    """
    changes["used_at"] = max(time.time(), math.nextafter(classroom.used_at, math.inf))
    if not quietly:
        signal(connection, classroom.id)
    connection.execute(update(classrooms).where(classrooms.c.id == classroom.id), changes)
    return replace(classroom, **changes)


def delete_classroom(connection: Connection, classroom_id: str) -> None:
    """It is gone at once, with its students' names. `erase` then removes their work."""
    forget_old_signals(connection)
    signal(connection, classroom_id)
    its_students = select(students.c.id).where(students.c.room_id == classroom_id)
    connection.execute(delete(devices).where(devices.c.student_id.in_(its_students)))
    held = [classroom_id]
    for table in (activities, students, tasks):
        held += connection.scalars(select(table.c.id).where(table.c.room_id == classroom_id))
        connection.execute(delete(table).where(table.c.room_id == classroom_id))
    mark_for_erasing(connection, held)
    deleted = find_by(connection, "id", classroom_id)
    connection.execute(delete(classrooms).where(classrooms.c.id == classroom_id))
    if deleted:
        forget_if_empty(connection, deleted.device)


def expired_classroom_ids(connection: Connection) -> list[str]:
    return list(connection.scalars(select(classrooms.c.id).where(_expired())))


def _expired() -> ColumnElement[bool]:
    lapsed = (classrooms.c.friends_setup != "") & (classrooms.c.used_at < _friends_kept_since())
    rehearsed = classrooms.c.rehearsal & (classrooms.c.used_at < time.time() - REHEARSAL_KEPT_HOURS * 3600)
    return lapsed | rehearsed | (classrooms.c.used_at < time.time() - KEPT_DAYS * 86_400)


def _friends_kept_since() -> float:
    return time.time() - FRIENDS_KEPT_HOURS * 3600
