"""The students of a class, and the devices that hold their seats."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from engine.core.messages import say
from server.storage.classrooms import Classroom
from server.storage.prepared import Prepared
from server.storage.schema import devices, places, students
from server.storage.signals import signal

AWAY_SECONDS = 20


class Layout(StrEnum):
    """The kind of roster that a student came from."""

    NONE = ""
    PLAIN = "plain"
    MOODLE = "moodle"
    CANVAS = "canvas"


@dataclass(frozen=True)
class Student:
    """`id` is the player id of their decisions, so nothing that a teacher holds back shows in a personal record.

    `school_id` is their ID on the roster, and is for the teacher's eyes only. A `seat_code` works once, and a
    `card_code` until the card is replaced. Someone who is only on the roster has not `joined`.
    """

    id: str
    classroom_id: str
    number: int
    name: str
    seen_at: float
    acted_at: float
    seat_code: str = ""
    removed: bool = False
    joined: bool = True
    enrolled_at: float = 0.0
    card_code: str = ""
    school_id: str = ""
    layout: str = Layout.NONE
    identity_json: str = "{}"
    pretend: bool = False
    extra_time: bool = False

    @property
    def away(self) -> bool:
        return not self.taking_part or time.time() - self.seen_at > AWAY_SECONDS

    @property
    def taking_part(self) -> bool:
        """Whether live activities count them, seat them and wait for them."""
        return bool(self.joined) and not self.removed

    @property
    def on_roster(self) -> bool:
        return self.layout != Layout.NONE

    @property
    def identity(self) -> dict[str, str]:
        """The roster's identifying cells as they came, by heading and in the file's order."""
        cells: dict[str, str] = json.loads(self.identity_json)
        return cells

    def public_name(self, classroom: Classroom) -> str:
        return say("Student {number}", number=self.number) if classroom.hide_names else self.name


_COLUMNS = tuple("room_id" if field.name == "classroom_id" else field.name for field in fields(Student))
_STUDENTS = select(*students.c[_COLUMNS])
# The `concat` keeps it off the index of classes, or PostgreSQL would read all of a new class to find one seat.
_HELD = _STUDENTS.join(devices, devices.c.student_id == students.c.id).where(
    devices.c.device == bindparam("device"), students.c.room_id.concat("") == bindparam("classroom")
)
_SEATS = Prepared(_HELD.order_by(students.c.number))
_OF_CLASS = Prepared(
    _STUDENTS.where(students.c.room_id == bindparam("classroom"), students.c.number > bindparam("after")).order_by(
        students.c.number
    )
)
_SEATED = Prepared(_HELD.where(devices.c.in_use))
_AT_TABLE = Prepared(
    _STUDENTS.add_columns(places.c.seat, places.c.covered)
    .join(places, places.c.student_id == students.c.id)
    .where(places.c.table_key == bindparam("table"))
)
_CHANGE_STUDENT = Prepared(update(students).where(students.c.id == bindparam("student")))


def seated_student(connection: Connection, classroom_id: str, device: str) -> Student | None:
    row = _SEATED.first(connection, device=device, classroom=classroom_id)
    return None if row is None else Student(*row)


def seats_held(connection: Connection, classroom_id: str, device: str) -> list[Student]:
    """Every seat that this browser has in a class, whether in use or set aside."""
    rows = _SEATS.run(connection, {"device": device, "classroom": classroom_id})
    return [Student(*row) for row in rows]


def use_seat(connection: Connection, student: Student, device: str) -> None:
    """The seat that this browser was using is set aside, and the browser still holds it.

    A seat on the roster that has a card is let go instead, so that the next student cannot choose it.
    """
    this_browser = devices.c.device == device
    if before := seated_student(connection, student.classroom_id, device):
        signal(connection, before.id)
        left = this_browser & (devices.c.student_id == before.id)
        set_aside = update(devices).where(left).values(in_use=False)
        connection.execute(delete(devices).where(left) if before.on_roster and before.card_code else set_aside)
    connection.execute(delete(devices).where(this_browser, devices.c.student_id == student.id))
    connection.execute(insert(devices), {"device": device, "student_id": student.id, "in_use": True})
    if not student.joined:
        change_student(connection, student.id, joined=True, seen_at=time.time(), acted_at=time.time())


def forget_devices(connection: Connection, student_id: str) -> None:
    signal(connection, student_id)
    connection.execute(delete(devices).where(devices.c.student_id == student_id))


def find_student(connection: Connection, column: str, value: str) -> Student | None:
    row = connection.execute(_STUDENTS.where(students.c[column] == value)).first()
    return None if row is None else Student(*row)


def students_of(connection: Connection, classroom_id: str) -> list[Student]:
    """In order of enrolment. The removed ones too, and those who are only on the roster."""
    query = _STUDENTS.where(students.c.room_id == classroom_id).order_by(students.c.number)
    return [Student(*row) for row in connection.execute(query)]


def students_after(connection: Connection, classroom_id: str, number: int) -> list[Student]:
    """Those who were enrolled later than the student of that number."""
    return [Student(*row) for row in _OF_CLASS.run(connection, {"classroom": classroom_id, "after": number})]


def students_at(connection: Connection, table_key: str) -> dict[int, tuple[Student, bool]]:
    """By seat: who sits there, and whether the computer is covering for them."""
    rows = _AT_TABLE.run(connection, {"table": table_key})
    return {seat: (Student(*student), bool(covered)) for *student, seat, covered in rows}


def insert_students(connection: Connection, new: Sequence[Student]) -> None:
    if new:
        connection.execute(insert(students), [_row(student) for student in new])


def save_students(connection: Connection, changed: Sequence[Student]) -> None:
    """Whole rows, so it needs the class's lock."""
    if changed:
        each = update(students).where(students.c.id == bindparam("student"))
        connection.execute(each, [_row(student) | {"student": student.id} for student in changed])


def change_student(connection: Connection, student_id: str, **changes: Any) -> None:
    _CHANGE_STUDENT.run(connection, {"student": student_id} | changes)


def _row(student: Student) -> dict[str, Any]:
    return dict(zip(_COLUMNS, vars(student).values(), strict=True))
