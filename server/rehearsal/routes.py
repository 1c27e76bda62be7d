"""Opening a rehearsal, and giving its pretend students their turns."""

from flask import Blueprint, Response, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from engine.core.messages import say
from server.classroom import control
from server.classroom.joining import enrol
from server.classroom.names import free_name
from server.classroom.opening import load_posted_plan, open_copy, opening
from server.rehearsal.turns import take_turn
from server.storage import classrooms
from server.storage.classrooms import Classroom
from server.storage.database import database
from server.storage.students import use_seat
from server.web.languages import shown
from server.web.pages import from_htmx
from server.web.security import device_id

blueprint = Blueprint("rehearsal", __name__, url_prefix="/teach")
PRETEND_STUDENTS = 23
"""With the teacher's own phone, they fill tables of 2, 3, 4 or 6."""
TURNS_IN_A_HURRY = 8
STOP_POLLING = 286
"""The status that tells htmx to stop asking."""


@blueprint.post("/rehearse")
def begin() -> ResponseReturnValue:
    """It brings along the class with the posted `key`, or the posted `plan`."""
    with opening() as connection:
        if key := request.form.get("key"):
            rehearsal = open_copy(connection, _class_to_copy(connection, key), rehearsal=True)
        else:
            rehearsal = control.open_classroom(connection, device_id(), rehearsal=True)
        load_posted_plan(connection, rehearsal)
        _fill(connection, rehearsal)
        earlier = [
            classroom
            for classroom in classrooms.classrooms_opened_by(connection, device_id())
            if classroom.rehearsal and classroom.id != rehearsal.id
        ]
    for classroom in earlier:
        with database().write(classroom.id) as connection:
            classrooms.delete_classroom(connection, classroom.id)
    control.delete_expired(database())
    return redirect(url_for("teach.control_page", key=rehearsal.key), 303)


@blueprint.post("/<token:key>/pretend")
def turn(key: str) -> ResponseReturnValue:
    """A page with JavaScript asks every second. Without it, a button asks for many turns at once."""
    with database().read() as connection:
        classroom = classrooms.find_classroom(connection, "key", key)
    if classroom is None or not classroom.rehearsal:
        return Response(status=STOP_POLLING) if from_htmx() else abort(404)
    if from_htmx():
        take_turn(classroom, hurry=False)
        return Response(status=204)
    for _ in range(TURNS_IN_A_HURRY):
        if not take_turn(classroom, hurry=True):
            break
    return redirect(url_for("teach.control_page", key=key), 303)


def _class_to_copy(connection: Connection, key: str) -> Classroom:
    """Rehearsing counts as using it."""
    original = control.controlled_classroom(connection, key if key.isascii() and key.isprintable() else "")
    return classrooms.change_classroom(connection, original)


def _fill(connection: Connection, rehearsal: Classroom) -> None:
    """Each name says that it is pretend, so that every page and download does."""
    use_seat(connection, enrol(connection, rehearsal, shown(say("Teacher"))), device_id())
    names: list[str] = []
    for _ in range(PRETEND_STUDENTS):
        names.append(free_name("", names))
        enrol(connection, rehearsal, shown(say("{name} (pretend)", name=names[-1])), pretend=True)
