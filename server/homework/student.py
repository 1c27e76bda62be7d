"""A student's pages: the to-do list by itself, and a task."""

import time
from collections.abc import Callable, Mapping

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from engine.core.messages import say
from engine.teaching.homework import TaskKind
from server.classroom.student import OTHER_SEAT
from server.classroom.todo import todo_list
from server.homework import lessons, problems, questions, runs
from server.homework.desk import Desk, Scene
from server.storage.classrooms import Classroom, find_classroom
from server.storage.database import database, lock
from server.storage.homework import Work, find_task, find_work
from server.storage.students import Student, seated_student
from server.web.errors import RefusalError
from server.web.notices import announce
from server.web.pages import from_htmx, page_or_fragment
from server.web.security import device_id

blueprint = Blueprint("todo", __name__, url_prefix="/class/<token:classroom_id>/homework")

WORK_AT: dict[TaskKind, Callable[[Desk, Mapping[str, str] | None], Scene]] = {
    TaskKind.TEST: problems.work_at,
    TaskKind.ROUNDS: problems.work_at,
    TaskKind.LESSON: lessons.work_at,
    TaskKind.RUN: runs.work_at,
    TaskKind.QUESTIONS: questions.work_at,
}


@blueprint.get("")
def page(classroom_id: str) -> ResponseReturnValue:
    with database().read() as connection:
        seat = _seat(connection, classroom_id)
        if seat is None:
            return _to_class(classroom_id)
        classroom, student = seat
        todo = todo_list(connection, student)
    return render_template("homework/todo.html", classroom=classroom, student=student, todo=todo)


@blueprint.route("/<token:task_id>", methods=["GET", "POST"])
def task(classroom_id: str, task_id: str) -> ResponseReturnValue:
    """It does not matter that the class has ended: that stops only its live activities."""
    posted = request.method == "POST"
    with database().write(shared=classroom_id) if posted else database().read() as connection:
        seat = _seat(connection, classroom_id)
        if seat is None:
            return _to_class(classroom_id)
        classroom, student = seat
        if posted:
            lock(connection, student.id)  # Their devices take turns.
        desk = _desk(connection, classroom, student, task_id)
        if posted and request.args.get("student") != str(desk.student.number):
            raise RefusalError(409, say("That was not counted"), OTHER_SEAT)
        scene = WORK_AT[desk.task.kind](desk, request.form if posted else None)
    if posted and not (from_htmx() or scene.refused or scene.stays):
        if scene.note:
            announce(scene.note)
        return redirect(desk.url(), 303)
    return page_or_fragment(scene.page, scene.fragment, scene.refused, desk=desk, **scene.context)


def _seat(connection: Connection, classroom_id: str) -> tuple[Classroom, Student] | None:
    classroom = find_classroom(connection, "id", classroom_id)
    student = seated_student(connection, classroom_id, device_id())
    return (classroom, student) if classroom and student and not student.removed else None


def _desk(connection: Connection, classroom: Classroom, student: Student, task_id: str) -> Desk:
    found = find_task(connection, classroom.id, task_id)
    work = find_work(connection, task_id, student.id)
    if found is None or not found.is_open(time.time()) or (found.makes_up and work is None):
        raise RefusalError(
            404, say("This homework is not open"), say("Your teacher may have moved it or deleted it. Check your list.")
        )
    return Desk(connection, classroom, student, found, work or Work(task_id, student.id))


def _to_class(classroom_id: str) -> ResponseReturnValue:
    """That page says what became of the seat, and how to get it back."""
    url = url_for("student.page", classroom_id=classroom_id)
    return ("", 200, {"HX-Redirect": url}) if from_htmx() else redirect(url, 303)
