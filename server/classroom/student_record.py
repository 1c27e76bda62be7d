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
from server.storage import classrooms
from server.storage.classrooms import Classroom, Student
from server.storage.database import database
from server.storage.decisions import recent_decisions, score_of

blueprint = Blueprint("student_record", __name__)


@blueprint.route("/teach/<token:key>/student/<token:student_id>", methods=["GET", "POST"])
def page(key: str, student_id: str) -> ResponseReturnValue:
    error = None
    if request.method == "POST":
        try:
            with control.controlling(key) as (connection, classroom):
                _change(connection, classroom, _student(connection, classroom, student_id))
            return redirect(url_for("student_record.page", key=key, student_id=student_id), 303)
        except InputError as refusal:
            error = refusal
    with database().read() as connection:
        classroom = control.controlled_classroom(connection, key)
        student, games = _student(connection, classroom, student_id), []
        for kind in GAMES.values():
            if made := recent_decisions(connection, student.id, kind.key, EVIDENCE):
                games.append(
                    (kind, score_of(connection, student.id, kind.key), diagnose(kind, made), choices_chart(kind, made))
                )
    return render_template(
        "class/student_record.html", classroom=classroom, student=student, played=games, error=error
    ), 422 if error else 200


def _student(connection: Connection, classroom: Classroom, student_id: str) -> Student:
    student = classrooms.find_student(connection, "id", student_id)
    return student if student and student.classroom_id == classroom.id else abort(404)


def _change(connection: Connection, classroom: Classroom, student: Student) -> None:
    if "remove" in request.form:
        classrooms.change_student(connection, student.id, removed=True, seat_code="")
    elif "put_back" in request.form:
        classrooms.change_student(connection, student.id, removed=False)
    elif "give_back" in request.form:
        classrooms.change_student(connection, student.id, seat_code=student.seat_code or new_code(SEAT_CODE))
    elif "name" in request.form:
        others = (other.name for other in classrooms.students_of(connection, classroom.id) if other.id != student.id)
        classrooms.change_student(connection, student.id, name=free_name(read_name(request.form["name"]), others))
    classrooms.change_classroom(connection, classroom)
