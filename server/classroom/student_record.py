"""The teacher's page for one student: their diagnosis, their name, their seat and its card."""

from dataclasses import dataclass

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from engine.assembly import AnyGame
from engine.coaching.accuracy import Score
from engine.coaching.record import Decision
from engine.core.chart import Chart
from engine.core.fields import InputError
from engine.core.messages import say, say_count, sentences
from engine.games import GAMES
from engine.teaching.diagnosis import EVIDENCE, choices_chart, diagnose
from server.classroom import control
from server.classroom.codes import CARD_CODE, SEAT_CODE, in_halves, new_code
from server.classroom.names import free_name, read_name
from server.storage import classrooms
from server.storage.classrooms import Classroom
from server.storage.database import database
from server.storage.decisions import recent_decisions, score_of
from server.storage.students import Student, change_student, find_student, forget_devices, students_of
from server.web.notices import announce

blueprint = Blueprint("student_record", __name__)


@dataclass(frozen=True)
class GameRecord:
    """How a student plays one game."""

    heading: str
    accuracy: str
    coach_says: str
    chart: Chart | None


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
        student = _student(connection, classroom, student_id)
        others = [other for other in students_of(connection, classroom.id) if other.id != student.id]
        records = [
            _game_record(kind, made, score_of(connection, student.id, kind.key))
            for kind in GAMES.values()
            if (made := recent_decisions(connection, student.id, kind.key, EVIDENCE))
        ]
    markup = render_template(
        "class/student_record.html",
        classroom=classroom,
        student=student,
        records=records,
        others=others,
        card_code=in_halves(student.card_code),
        typed_name=request.form["name"][:200] if error else student.name,
        name_complaint=error.message if error else "",
    )
    return markup, 422 if error else 200


def _game_record(kind: type[AnyGame], made: list[Decision], score: Score) -> GameRecord:
    diagnosis = diagnose(kind, made)
    advice = diagnosis.summary
    if diagnosis.habits:
        costliest = diagnosis.habits[0]
        price = say("{rule} costs {price}.", rule=costliest.rule, price=costliest.price)
        advice = sentences(advice, price, costliest.tip)
    accuracy = say_count(
        "Accuracy {accuracy} (likely {range}), from {count} decision.",
        "Accuracy {accuracy} (likely {range}), from {count} decisions.",
        score.decisions,
        accuracy=score.text,
        range=score.range,
    )
    heading = say("{game}: {diagnosis}", game=kind.title, diagnosis=diagnosis.label)
    return GameRecord(heading, accuracy, advice, choices_chart(kind, made))


def _student(connection: Connection, classroom: Classroom, student_id: str) -> Student:
    student = find_student(connection, "id", student_id)
    return student if student and student.classroom_id == classroom.id else abort(404)


def _replace_card(connection: Connection, student: Student) -> None:
    """The form names the old card, so that sending it again does not spoil the new one."""
    if request.form["replace_card"] == student.card_code:
        change_student(connection, student.id, card_code=new_code(CARD_CODE), seat_code="")
        forget_devices(connection, student.id)
        announce(say("The old card no longer works, and no device has this seat. Print the new card."))


def _change(connection: Connection, classroom: Classroom, student: Student) -> None:
    if "remove" in request.form:
        change_student(connection, student.id, removed=True, seat_code="")
    elif "put_back" in request.form:
        change_student(connection, student.id, removed=False)
    elif "give_back" in request.form:
        change_student(connection, student.id, seat_code=student.seat_code or new_code(SEAT_CODE))
    elif "replace_card" in request.form:
        _replace_card(connection, student)
    elif "extra_time" in request.form:
        change_student(connection, student.id, extra_time=request.form["extra_time"] == "on")
    elif "name" in request.form:
        others = (other.name for other in students_of(connection, classroom.id) if other.id != student.id)
        change_student(connection, student.id, name=free_name(read_name(request.form["name"]), others))
    classrooms.change_classroom(connection, classroom)
