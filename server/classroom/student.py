"""A student's one page, which follows whatever the class is doing."""

import math
import time
from dataclasses import dataclass, replace

from flask import Blueprint, Response, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from engine.core.messages import say
from server.classroom.activities.runner import Board, Form, Part
from server.classroom.audience import Audience
from server.classroom.overview import ActivityView
from server.classroom.todo import TodoList, todo_list
from server.classroom.visit import Visit, look_in, note_action, redirect_after
from server.storage import classrooms
from server.storage.classrooms import Classroom
from server.storage.database import database
from server.storage.homework import has_homework
from server.storage.students import Student, lock_seat
from server.web.pages import from_htmx, page_or_fragment
from server.web.security import device_id

blueprint = Blueprint("student", __name__)
LESSON_SECONDS = 3600
TOO_LATE = say("The class had moved on, so that was not counted.")
OTHER_SEAT = say("Someone else has taken over this device, so that was not counted. Check the name above.")


@dataclass(frozen=True)
class StudentPage:
    """An open activity has a `part`. A closed one has a `board`, and may have a `recap`.

    During a lesson there is no `todo` list, but only a link to it, if the class `has_homework`.
    """

    classroom: Classroom | None
    student: Student | None
    on_show: ActivityView | None
    part: Part | None = None
    recap: object | None = None
    board: Board | None = None
    version: str = ""
    note: str = ""
    todo: TodoList | None = None
    has_homework: bool = False

    @property
    def poll_version(self) -> str:
        """It says when the clock will outdate the list, so that a poll need not read the homework."""
        changes_at = self.todo.changes_at if self.todo is not None else 0
        return f"{self.version}-{math.ceil(changes_at)}" if changes_at else self.version

    @property
    def seated(self) -> bool:
        return self.student is not None and not self.student.removed

    @property
    def poll_seconds(self) -> int:
        return 1 if self.part and self.part.waiting else 2


@blueprint.get("/class/<token:classroom_id>")
def page(classroom_id: str) -> ResponseReturnValue:
    return look_in(classroom_id, _arrive, _show)


@blueprint.post("/class/<token:classroom_id>")
def act(classroom_id: str) -> ResponseReturnValue:
    with database().write(shared=classroom_id) as connection:
        lock_seat(connection, classroom_id, device_id())
        visit = _arrive(connection, classroom_id)
        objection = _objection(visit)
        if objection or visit.student is None:
            return _show(visit, objection)
        shown = _page_of(visit, request.form)
        note_action(connection, visit.student)
        shown = _with_homework(visit, replace(shown, version=visit.version))
    part = shown.part or Part()
    return redirect_after(part, url_for("student.page", classroom_id=classroom_id)) or _render(shown, part.refused)


def _arrive(connection: Connection, classroom_id: str) -> Visit:
    return Visit.to(connection, classrooms.find_classroom(connection, "id", classroom_id))


def _objection(visit: Visit) -> str:
    """Why the posted form cannot be carried out, if it cannot."""
    if visit.student and request.args.get("student", str(visit.student.number)) != str(visit.student.number):
        return OTHER_SEAT
    participant = visit.active_participant
    return "" if participant and request.args.get("at") == participant.activity.mark else TOO_LATE


def _page_of(visit: Visit, form: Form | None = None) -> StudentPage:
    """Carries out the form, if there is one."""
    participant = visit.participant
    if participant is None:
        return StudentPage(visit.classroom, visit.student, None)
    on_show = ActivityView(participant.activity)
    runner = on_show.runner
    if on_show.running:
        return StudentPage(visit.classroom, visit.student, on_show, runner.take_part(participant, form))
    if on_show.paused:
        return StudentPage(visit.classroom, visit.student, on_show)
    board = runner.board(visit.connection, participant.classroom, participant.activity, Audience.PHONE)
    return StudentPage(visit.classroom, visit.student, on_show, recap=runner.recap(participant), board=board)


def _show(visit: Visit, note: str = "") -> Response:
    # The version is taken first: if something changes in between, the next poll catches up.
    version = visit.version
    if _still_current(version):
        return Response(status=204)
    return _render(_with_homework(visit, replace(_page_of(visit), version=version, note=note)))


def _still_current(version: str) -> bool:
    seen, _, changes_at = request.args.get("v", "").partition("-")
    outdated = changes_at.isdecimal() and float(changes_at) <= time.time()
    return from_htmx() and seen == version and not outdated


def _with_homework(visit: Visit, shown: StudentPage) -> StudentPage:
    """An activity that was left on show after the lesson does not hide the list."""
    if visit.student is None or visit.student.removed:
        return shown
    on_show = shown.on_show
    if on_show and not on_show.ended and time.time() - on_show.activity.opened_at < LESSON_SECONDS:
        return replace(shown, has_homework=has_homework(visit.connection, visit.student.classroom_id))
    return replace(shown, todo=todo_list(visit.connection, visit.student))


def _render(shown: StudentPage, refused: bool = False) -> Response:
    response = page_or_fragment("class/student.html", "class/student_live.html", refused, page=shown)
    if not from_htmx() and shown.student is None:
        response.status_code = 403 if shown.classroom else 404
    return response
