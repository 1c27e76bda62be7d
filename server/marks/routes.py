"""The Marks tab: the grid, one task, one student, and one student's work on one task."""

import time
from math import ceil

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from engine.core.fields import Field, FieldKind, InputError, read_fields
from engine.core.messages import say
from server.classroom.control import controlled_classroom, controlling
from server.marks.answers import answers_of
from server.marks.book import book_of, class_list
from server.marks.cells import Standing, cell_of
from server.marks.downloads import Readiness
from server.marks.live import live_lines
from server.marks.missed import task_report
from server.storage import homework, taking_part
from server.storage.activities import find_activity
from server.storage.classrooms import Classroom, change_classroom
from server.storage.database import database
from server.storage.homework import Task
from server.storage.students import Student, find_student
from server.web.times import read_time, told_time, typed_time

blueprint = Blueprint("marks", __name__, url_prefix="/teach/<token:key>/marks")
ROWS_A_PAGE = 100
WEEK = 7 * 86_400
_PAGE = Field("page", say("The page"), 1, 1_000_000)
_EXCUSED = Field("excused", say("A switch"), kind=FieldKind.CHOICE, choices=("on", "off"))


@blueprint.get("")
def grid(key: str) -> str:
    sought = request.args.get("find", "").strip()[:100]
    with database().read() as connection:
        classroom = controlled_classroom(connection, key)
        students = class_list(connection, classroom)
        found = [one for one in students if sought.casefold() in f"{one.name} {one.school_id}".casefold()]
        pages = max(1, ceil(len(found) / ROWS_A_PAGE))
        page = min(read_fields([_PAGE], request.args).get("page", 1), pages)
        book = book_of(connection, classroom, found[(page - 1) * ROWS_A_PAGE : page * ROWS_A_PAGE])
    return render_template(
        "marks/grid.html",
        classroom=classroom,
        book=book,
        lines=[book.line(one) for one in book.students],
        standings=Standing,
        readiness=Readiness.of(students),
        searchable=len(students) > ROWS_A_PAGE,
        sought=sought,
        page=page,
        pages=pages,
    )


@blueprint.get("/task/<token:task_id>")
def task(key: str, task_id: str) -> str:
    with database().read() as connection:
        classroom = controlled_classroom(connection, key)
        report = task_report(connection, classroom, _task(connection, classroom, task_id))
    return render_template("marks/task.html", classroom=classroom, report=report)


@blueprint.get("/student/<token:student_id>")
def student(key: str, student_id: str) -> str:
    with database().read() as connection:
        classroom = controlled_classroom(connection, key)
        owner = _student(connection, classroom, student_id)
        book = book_of(connection, classroom, [owner])
    return render_template(
        "marks/student.html", classroom=classroom, line=book.line(owner), live=live_lines(book.register, owner)
    )


@blueprint.post("/student/<token:student_id>")
def excuse_from_activity(key: str, student_id: str) -> ResponseReturnValue:
    is_excused = _EXCUSED.read(request.form.get("excused", "")) == "on"
    with controlling(key) as (connection, classroom):
        _student(connection, classroom, student_id)
        activity = find_activity(connection, request.form.get("activity", "")[:100].replace("\0", ""))
        if activity is None or activity.classroom_id != classroom.id:
            abort(404)
        taking_part.set_excused(connection, activity.id, student_id, is_excused)
        change_classroom(connection, classroom)
    return redirect(url_for("marks.student", key=key, student_id=student_id, _anchor="live-activities"), 303)


@blueprint.route("/student/<token:student_id>/<token:task_id>", methods=["GET", "POST"])
def cell(key: str, student_id: str, task_id: str) -> ResponseReturnValue:
    complaint = ""
    if request.method == "POST":
        try:
            _make_allowance(key, student_id, task_id)
            return redirect(url_for("marks.cell", key=key, student_id=student_id, task_id=task_id), 303)
        except InputError as refusal:
            if refusal.field != "until":
                raise
            complaint = refusal.message
    now = time.time()
    with database().read() as connection:
        classroom = controlled_classroom(connection, key)
        owner = _student(connection, classroom, student_id)
        task = _task(connection, classroom, task_id)
        shown = cell_of(task, owner, homework.find_work(connection, task_id, student_id), now)
        answers = answers_of(connection, task, shown.work, who=owner.name)
    page = render_template(
        "marks/cell.html",
        classroom=classroom,
        student=owner,
        cell=shown,
        answers=answers,
        told_time=told_time,
        until=request.form["until"][:40] if complaint else typed_time(max(now, task.due_at) + WEEK, task.zone),
        until_complaint=complaint,
    )
    return page, 422 if complaint else 200


def _make_allowance(key: str, student_id: str, task_id: str) -> None:
    """Each button names the state that it wants, so a second click changes nothing. Raises InputError."""
    with controlling(key) as (connection, classroom):
        _student(connection, classroom, student_id)
        task = _task(connection, classroom, task_id)
        if "excused" in request.form:
            homework.change_work(
                connection, task_id, student_id, excused=_EXCUSED.read(request.form["excused"]) == "on"
            )
        elif "close" in request.form:
            homework.change_work(connection, task_id, student_id, reopened_until=0.0)
        elif "until" in request.form:
            homework.change_work(connection, task_id, student_id, reopened_until=_later_time(task), excused=False)
        change_classroom(connection, classroom)


def _later_time(task: Task) -> float:
    until = read_time(request.form["until"], task.zone, "until")
    if until <= task.due_at:
        raise InputError("until", say("Choose a time after {due}.", due=told_time(task.due_at, task.zone)))
    return until


def _student(connection: Connection, classroom: Classroom, student_id: str) -> Student:
    found = find_student(connection, "id", student_id)
    return found if found and found.classroom_id == classroom.id else abort(404)


def _task(connection: Connection, classroom: Classroom, task_id: str) -> Task:
    found = homework.find_task(connection, classroom.id, task_id)
    return found if found and found.opens_at else abort(404)
