"""The teacher's page for one student: their diagnosis, and renaming, removing, putting back or reseating them."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from engine.core.fields import InputError
from engine.games import GAMES
from engine.teaching.diagnosis import EVIDENCE, choices_chart, diagnose
from server.classroom import control
from server.classroom.codes import SEAT_CODE, new_code
from server.classroom.names import free_name, read_name
from server.storage import rooms
from server.storage.database import database
from server.storage.decisions import recent_decisions, score_of
from server.storage.rooms import Room, Student

blueprint = Blueprint("pupil", __name__)


@blueprint.route("/teach/<token:key>/student/<token:student_id>", methods=["GET", "POST"])
def page(key: str, student_id: str) -> ResponseReturnValue:
    error = None
    if request.method == "POST":
        try:
            with control.controlling(key) as (connection, room):
                _change(connection, room, _student(connection, room, student_id))
            return redirect(url_for("pupil.page", key=key, student_id=student_id), 303)
        except InputError as refusal:
            error = refusal
    with database().read() as connection:
        room = control.controlled_room(connection, key)
        student, games = _student(connection, room, student_id), []
        for kind in GAMES.values():
            if made := recent_decisions(connection, student.id, kind.key, EVIDENCE):
                games.append(
                    (kind, score_of(connection, student.id, kind.key), diagnose(kind, made), choices_chart(kind, made))
                )
    return render_template(
        "class/pupil.html", room=room, student=student, played=games, error=error
    ), 422 if error else 200


def _student(connection: Connection, room: Room, student_id: str) -> Student:
    student = rooms.find_student(connection, "id", student_id)
    return student if student and student.room_id == room.id else abort(404)


def _change(connection: Connection, room: Room, student: Student) -> None:
    if "remove" in request.form:
        rooms.change_student(connection, student.id, removed=True, seat_code="")
    elif "put_back" in request.form:
        rooms.change_student(connection, student.id, removed=False)
    elif "give_back" in request.form:
        rooms.change_student(connection, student.id, seat_code=student.seat_code or new_code(SEAT_CODE))
    elif "name" in request.form:
        others = (other.name for other in rooms.students_of(connection, room.id) if other.id != student.id)
        rooms.change_student(connection, student.id, name=free_name(read_name(request.form["name"]), others))
    rooms.change_room(connection, room)
