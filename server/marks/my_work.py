"""A student's own work in a class. Nothing shows until the teacher has revealed it."""

import time
from dataclasses import replace

from flask import Blueprint, abort, render_template
from sqlalchemy import Connection

from engine.core.messages import say
from server.classroom.activities.runner import Participant
from server.marks.answers import answers_of
from server.marks.book import book_of
from server.marks.cells import cell_of
from server.marks.live import live_lines
from server.storage import homework
from server.storage.classrooms import Classroom, find_classroom
from server.storage.database import database
from server.storage.students import Student, seated_student
from server.web.errors import RefusalError
from server.web.security import device_id

blueprint = Blueprint("my_work", __name__, url_prefix="/class/<token:classroom_id>/work")


@blueprint.get("")
def page(classroom_id: str) -> str:
    with database().read() as connection:
        classroom, student = _seat(connection, classroom_id)
        book = book_of(connection, classroom, [student])
    line = book.line(student)
    held = {cell.task.id for cell in line.cells if cell.work.begun_at and cell.work.is_held(cell.task, book.now)}
    return render_template(
        "marks/my_work.html",
        classroom=classroom,
        student=student,
        cells=line.cells,
        held=held,
        revealed=replace(line, cells=[cell for cell in line.cells if cell.task.id not in held]),
        live=live_lines(book.register, student),
    )


@blueprint.get("/task/<token:task_id>")
def task(classroom_id: str, task_id: str) -> str:
    now = time.time()
    with database().read() as connection:
        classroom, student = _seat(connection, classroom_id)
        found = homework.find_task(connection, classroom_id, task_id) or abort(404)
        work = homework.find_work(connection, task_id, student.id) or abort(404)
        if work.is_held(found, now) or not found.is_open(now):
            raise _not_yet()
        answers = answers_of(connection, found, work)
    cell = cell_of(found, student, work, now)
    return render_template("marks/my_task.html", classroom=classroom, student=student, cell=cell, answers=answers)


@blueprint.get("/live/<token:activity_id>")
def activity(classroom_id: str, activity_id: str) -> str:
    with database().read() as connection:
        classroom, student = _seat(connection, classroom_id)
        lines = live_lines(book_of(connection, classroom, [student]).register, student)
        line = next((line for line in lines if line.view.activity.id == activity_id), None) or abort(404)
        if not line.revealed:
            raise _not_yet()
        recap = line.view.runner.recap(Participant(connection, classroom, line.view.activity, student))
    return render_template("marks/my_activity.html", classroom=classroom, student=student, view=line.view, recap=recap)


def _seat(connection: Connection, classroom_id: str) -> tuple[Classroom, Student]:
    classroom = find_classroom(connection, "id", classroom_id) or abort(404)
    student = seated_student(connection, classroom_id, device_id())
    if student is None or student.removed:
        raise RefusalError(
            403, say("This browser has no seat here"), say("Join with your seat card or the class code.")
        )
    return classroom, student


def _not_yet() -> RefusalError:
    return RefusalError(403, say("Not just yet"), say("The answers are not out yet."))
