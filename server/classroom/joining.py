"""From a code and a name to a seat."""

import hmac
import time

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from engine.fields import InputError
from server import limits
from server.classroom.codes import CLASS_CODE, SEAT_CODE, read_code
from server.classroom.invitation import scan_proof
from server.classroom.names import free_name, read_name
from server.security import device_id, new_id
from server.storage import rooms
from server.storage.database import database
from server.storage.rooms import Room, Student

blueprint = Blueprint("join", __name__)
MOST_STUDENTS = 1000
OWN_GUESSES = limits.Rate("own guesses", burst=8, seconds=10)
# A guesser can shed a cookie, but not an address. A whole school may share one, hence the deep allowance.
SHARED_GUESSES = limits.Rate("shared guesses", burst=1000, seconds=0.5)
REMOVED = "Your teacher has removed you from this class. Ask them for a seat code to come back."


@blueprint.get("/join")
def form() -> str:
    with database().read() as connection:
        joined = rooms.rooms_joined_by(connection, device_id())
    return render_template("class/join.html", typed=request.args, error=None, joined=joined)


@blueprint.post("/join")
def join() -> ResponseReturnValue:
    code, status = read_code(request.form.get("code", "")), 422
    try:
        if wait := _wait(code):
            status = 429
            raise InputError("code", f"Too many wrong codes. Check the board, and try again in {int(wait) + 1} s.")
        room_id = _room_id(code)
        with database().write(room_id) as connection:
            _seat(connection, rooms.find_room(connection, "id", room_id), code)
    except InputError as error:
        return render_template("class/join.html", typed=request.form, error=error, joined=()), status
    return redirect(url_for("student.page", room_id=room_id), 303)


def _wait(code: str) -> float:
    if hmac.compare_digest(request.form.get("scanned", "").encode(), scan_proof(code).encode()):
        return 0
    return max(limits.wait_for(OWN_GUESSES, device_id()), limits.wait_for(SHARED_GUESSES, request.remote_addr or ""))


def _room_id(code: str) -> str:
    if len(code) not in (CLASS_CODE, SEAT_CODE):
        raise InputError("code", f"A class code has {CLASS_CODE} letters and digits. Your teacher has it on the board.")
    with database().read() as connection:
        if room := rooms.find_room(connection, "code", code):
            return room.id
        if student := rooms.find_student(connection, "seat_code", code):
            return student.room_id
    limits.spend(OWN_GUESSES, device_id())
    limits.spend(SHARED_GUESSES, request.remote_addr or "")
    raise _no_such_class(code)


def _no_such_class(code: str) -> InputError:
    if len(code) == SEAT_CODE:
        return InputError("code", "That seat code is wrong, or has been used. Ask your teacher for a new one.")
    return InputError("code", f"No class has the code {code}. Check it against the board.")


def _seat(connection: Connection, room: Room | None, code: str) -> None:
    if room is None:
        raise _no_such_class(code)
    if room.ended:
        raise InputError("code", "That class has ended. Ask your teacher for today's code.")
    seated, now = rooms.seated_student(connection, room.id, device_id()), time.time()
    if code != room.code:
        return _give_back(connection, code, seated)
    if seated and seated.removed:
        raise InputError("code", REMOVED)
    if seated:
        return None
    if room.locked:
        raise InputError("code", "That class is locked. Ask your teacher to unlock it.")
    everyone = rooms.students_of(connection, room.id)
    if sum(not student.removed for student in everyone) >= MOST_STUDENTS:
        raise InputError(
            "code", f"That class is full: it has {MOST_STUDENTS:,} students. Ask your teacher to open another."
        )
    name = free_name(read_name(request.form.get("name", "")), (student.name for student in everyone))
    return rooms.insert_student(connection, Student(new_id(), room.id, device_id(), len(everyone) + 1, name, now, now))


def _give_back(connection: Connection, code: str, seated: Student | None) -> None:
    """A seat code works once, even in a locked room. A spare seat that this browser had taken is given up."""
    student = rooms.find_student(connection, "seat_code", code)
    if student is None:
        raise _no_such_class(code)
    if seated and seated.id != student.id:
        rooms.change_student(connection, seated.id, device=new_id(), removed=True)
    rooms.change_student(connection, student.id, device=device_id(), seat_code="", removed=False, seen_at=time.time())
