"""From a code and a name to a seat. A browser that already holds a seat in the class is asked who is there."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from engine.core.fields import InputError
from engine.core.messages import say, say_count
from server.classroom.codes import CARD_CODE, read_code
from server.classroom.guessing import find_by_code, no_such_code, seconds_to_wait
from server.classroom.likeness import look_alike
from server.classroom.names import name_key, read_name
from server.classroom.register import register_of
from server.storage import classrooms
from server.storage.classrooms import Classroom
from server.storage.database import database
from server.storage.students import (
    Student,
    change_student,
    find_student,
    forget_devices,
    insert_students,
    seated_student,
    seats_held,
    use_seat,
)
from server.web.limits import take_seats
from server.web.notices import announce
from server.web.pace import quick
from server.web.security import device_id, new_id

blueprint = Blueprint("join", __name__)
MOST_STUDENTS = 1000
SEATS_OFFERED = 3
REMOVED = say("Your teacher has removed you from this class. Ask them to put you back.")
NOT_THE_ROSTERS_SEAT = say(
    "This is a new seat. To have your work count, use your seat card, or ask your teacher to merge your two seats."
)


@dataclass(frozen=True)
class JoinForm:
    """What was typed, cut to a length that is fit to show, and what is wrong with it."""

    code: str
    name: str
    scanned: str
    code_complaint: str
    name_complaint: str

    @property
    def from_card(self) -> bool:
        """Whether a seat card was scanned, so that there is nothing left to type."""
        return bool(self.scanned) and len(self.code) == CARD_CODE and not self.code_complaint

    @staticmethod
    def read(typed: Mapping[str, str], error: InputError | None = None) -> "JoinForm":
        complaints = {error.field: error.message} if error else {}
        return JoinForm(
            code=typed.get("code", "")[:100],
            name=typed.get("name", "")[:200],
            scanned=typed.get("scanned", "")[:20],
            code_complaint=complaints.get("code", ""),
            name_complaint=complaints.get("name", ""),
        )


class WhoIsHereError(Exception):
    """The form does not say which of the people who share a browser has sent it. `page` asks."""

    def __init__(self, page: str) -> None:
        self.page = page


@blueprint.get("/join")
@quick
def form() -> str:
    with database().read() as connection:
        joined = classrooms.seats_in_use(connection, device_id())
    return render_template("class/join.html", form=JoinForm.read(request.args), joined=joined[:SEATS_OFFERED])


@blueprint.get("/join/<token:classroom_id>")
def change_seat(classroom_id: str) -> ResponseReturnValue:
    with database().read() as connection:
        classroom = classrooms.find_classroom(connection, "id", classroom_id)
        held = seats_held(connection, classroom_id, device_id())
    if classroom is None or not held:
        return redirect(url_for("join.form"), 303)
    return _who_is_here(classroom.code, held)


@blueprint.post("/join")
@quick
def join() -> ResponseReturnValue:
    code = read_code(request.form.get("code", ""))
    status = 422
    try:
        if wait := seconds_to_wait(code):
            status = 429
            message = say("Too many wrong codes. Check yours, and try again in {seconds} s.", seconds=int(wait) + 1)
            raise InputError("code", message)
        found = find_by_code(code)
        if found.friends_setup:
            return _sit_with_friends(found)
        classroom_id = found.id
        with database().write(classroom_id) as connection:
            classroom = _classroom(connection, classroom_id, code)
            student = _seat(connection, classroom, code)
            if student.removed:
                raise InputError("code", REMOVED)
            use_seat(connection, student, device_id())
    except WhoIsHereError as question:
        return question.page
    except InputError as error:
        return render_template("class/join.html", form=JoinForm.read(request.form, error), joined=()), status
    return redirect(url_for("student.page", classroom_id=classroom_id), 303)


def _sit_with_friends(table: Classroom) -> ResponseReturnValue:
    """The form is handed to the table's own route. That part builds on this one, so it is asked for by name."""
    reply: ResponseReturnValue = current_app.ensure_sync(current_app.view_functions["friends.sit"])(table.id)
    return reply


def _classroom(connection: Connection, classroom_id: str, code: str) -> Classroom:
    classroom = classrooms.find_classroom(connection, "id", classroom_id)
    if classroom is None:
        raise no_such_code(code)
    return classroom


def _seat(connection: Connection, classroom: Classroom, code: str) -> Student:
    if len(code) == CARD_CODE:
        return _by_card(connection, code)
    held = seats_held(connection, classroom.id, device_id())
    if code == classroom.code:
        return _by_name(connection, classroom, held)
    return _by_seat_code(connection, classroom, code, held)


def _by_card(connection: Connection, code: str) -> Student:
    """A card works on any number of devices, even in a locked class."""
    owner = find_student(connection, "card_code", code)
    if owner is None:
        raise no_such_code(code)
    return owner


def _by_name(connection: Connection, classroom: Classroom, held: Sequence[Student]) -> Student:
    name = read_name(request.form.get("name", ""))
    if not held or request.form.get("seat") == _newcomer(held):
        return _add_student(connection, classroom, name)
    if chosen := _chosen(held):
        return chosen
    in_use = seated_student(connection, classroom.id, device_id())
    if in_use and look_alike(name, in_use.name):
        return in_use
    raise WhoIsHereError(_who_is_here(classroom.code, held, name))


def _by_seat_code(connection: Connection, classroom: Classroom, code: str, held: Sequence[Student]) -> Student:
    """A seat code works once, even in a locked class, and undoes a removal."""
    if chosen := _chosen(held):
        return chosen
    owner = find_student(connection, "seat_code", code)
    if owner is None:
        raise no_such_code(code)
    others = [student for student in held if student.id != owner.id]
    if (
        request.form.get("seat") != _newcomer(others)
        and seated_student(connection, classroom.id, device_id()) in others
    ):
        raise WhoIsHereError(_who_is_here(code, others, owner=owner))
    forget_devices(connection, owner.id)
    change_student(connection, owner.id, seat_code="", removed=False)
    classrooms.change_classroom(connection, classroom)  # So that everyone's boards are drawn again.
    return replace(owner, removed=False)


def _chosen(held: Sequence[Student]) -> Student | None:
    return next((student for student in held if student.id == request.form.get("seat")), None)


def _newcomer(held: Sequence[Student]) -> str:
    """The answer "none of these". It names the newest, so that sending it twice cannot take two seats."""
    return f"new-{max((student.number for student in held), default=0)}"


def _who_is_here(code: str, held: Sequence[Student], name: str = "", owner: Student | None = None) -> str:
    """`owner` is the student whose seat code was typed."""
    known = any(look_alike(name, student.name) for student in held)
    return render_template(
        "class/who.html", code=code, held=held, name="" if known else name, owner=owner, newcomer=_newcomer(held)
    )


def _add_student(connection: Connection, classroom: Classroom, wanted: str) -> Student:
    if classroom.ended:  # Those who have a seat may still come back to it, for their homework.
        raise InputError("code", say("That class has ended. Ask your teacher for today's code."))
    if classroom.locked:
        raise InputError("code", say("That class is locked. Ask your teacher to unlock it."))
    register = register_of(connection, classroom)
    if register.size >= MOST_STUDENTS:
        raise InputError(
            "code",
            say_count(
                "That class is full: it has {count} student. Ask your teacher to open another.",
                "That class is full: it has {count} students. Ask your teacher to open another.",
                MOST_STUDENTS,
            ),
        )
    if wanted and name_key(wanted) in register.on_roster:
        announce(NOT_THE_ROSTERS_SEAT)
    take_seats(1)
    return enrol(connection, classroom, wanted)


def enrol(connection: Connection, classroom: Classroom, wanted: str, pretend: bool = False) -> Student:
    """Under the name that is wanted, or the nearest that is free. No browser holds the seat yet."""
    register = register_of(connection, classroom)
    name = register.names.nearest_free(wanted)
    now = time.time()
    number = register.last_number + 1
    student = Student(new_id(), classroom.id, number, name, now, now, enrolled_at=now, pretend=pretend)
    insert_students(connection, [student])
    return student
