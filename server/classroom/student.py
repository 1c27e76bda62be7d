"""A student's one page, which follows whatever the class is doing."""

import math
import time
from dataclasses import dataclass, replace
from functools import partial

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from engine.core.messages import say
from server.classroom.activities.runner import Form, Part
from server.classroom.overview import ActivityView
from server.classroom.phone_board import PhoneBoard, phone_board
from server.classroom.todo import TodoList, todo_list
from server.classroom.visit import Visit, look_in, redirect_after
from server.classroom.warm_up import warm_up
from server.storage import classrooms
from server.storage.classrooms import Classroom
from server.storage.database import database, lock
from server.storage.homework import has_homework
from server.storage.students import Student
from server.web.links import script_root
from server.web.pace import quick
from server.web.pages import from_htmx, page_or_fragment
from server.web.watching import poll_again_in

blueprint = Blueprint("student", __name__)
LESSON_SECONDS = 3600
PENDING_SECONDS = 5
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
    board: PhoneBoard | None = None
    version: str = ""
    note: str = ""
    todo: TodoList | None = None
    has_homework: bool = False

    @property
    def changes_at(self) -> float:
        """When the clock will outdate the page, or 0. Pending results are asked for again, as work can be lost."""
        if self.board and self.board.pending:
            return time.time() + PENDING_SECONDS
        return self.todo.changes_at if self.todo is not None else 0

    @property
    def poll_version(self) -> str:
        """It has that time in it, so that a poll need not read the homework."""
        return f"{self.version}-{math.ceil(self.changes_at)}" if self.changes_at else self.version

    @property
    def url(self) -> str:
        """It is in every move's reply, and `url_for` is slow."""
        assert self.classroom
        return f"{script_root()}/class/{self.classroom.id}"

    @property
    def step_url(self) -> str:
        """A form names its activity and its seat, so that one sent late, or from another seat, is known."""
        assert self.on_show
        assert self.student
        return f"{self.url}?at={self.on_show.activity.mark}&student={self.student.number}"

    @property
    def seated(self) -> bool:
        return self.student is not None and not self.student.removed

    @property
    def poll_seconds(self) -> int:
        return 1 if self.part and self.part.waiting else 2


@blueprint.get("/class/<token:classroom_id>")
@quick
def page(classroom_id: str) -> ResponseReturnValue:
    warm_up()
    return look_in(classroom_id, _arrive, _show)


@blueprint.post("/class/<token:classroom_id>")
@quick
def act(classroom_id: str) -> ResponseReturnValue:
    with database().write(shared=classroom_id) as connection:
        visit = _arrive(connection, classroom_id)
        if visit.student:
            lock(connection, visit.student.id)  # Their devices take turns.
        objection = _objection(visit)
        shown = None if objection else _after_step(visit)
    if shown is None:
        return look_in(classroom_id, _arrive, partial(_show, note=objection))
    part = shown.part or Part()
    return redirect_after(part, shown.url) or _render(shown, part.refused)


def _after_step(visit: Visit) -> StudentPage:
    shown = _page_of(visit, request.form.to_dict())
    return _completed(visit, shown, visit.after_step(shown.part).version)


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
        part = runner.look(participant, visit.poll) if form is None else runner.take_part(participant, form)
        return StudentPage(visit.classroom, visit.student, on_show, part)
    if on_show.paused:
        return StudentPage(visit.classroom, visit.student, on_show)
    board = phone_board(participant)
    return StudentPage(visit.classroom, visit.student, on_show, recap=runner.recap(participant), board=board)


def _show(visit: Visit, note: str = "") -> Response:
    # The version is taken first: if something changes in between, the next poll catches up.
    version = visit.version
    if _still_current(version):
        return Response(status=204)
    return _render(_completed(visit, _page_of(visit), version, note))


def _still_current(version: str) -> bool:
    seen, _, changes_at = request.args.get("v", "").partition("-")
    good_for = float(changes_at) - time.time() if changes_at.isdecimal() else math.inf
    current = from_htmx() and seen == version and good_for > 0
    if current:
        poll_again_in(good_for)
    return current


def _completed(visit: Visit, shown: StudentPage, version: str, note: str = "") -> StudentPage:
    """With the homework too. An activity that was left on show after the lesson does not hide the list."""
    completed = partial(replace, shown, version=version, note=note)
    if visit.student is None or visit.student.removed:
        return completed()
    on_show = shown.on_show
    if on_show and not on_show.ended and time.time() - on_show.activity.opened_at < LESSON_SECONDS:
        return completed(has_homework=has_homework(visit.connection, visit.student.classroom_id))
    return completed(todo=todo_list(visit.connection, visit.student))


def _render(shown: StudentPage, refused: bool = False) -> Response:
    if shown.changes_at:
        poll_again_in(shown.changes_at - time.time())
    response = page_or_fragment("class/student.html", "class/student_live.html", refused, page=shown)
    if not from_htmx() and shown.student is None:
        response.status_code = 403 if shown.classroom else 404
    return response
