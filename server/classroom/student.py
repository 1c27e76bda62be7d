"""A student's one page, which follows whatever the class is doing."""

import time
from dataclasses import dataclass, replace
from functools import cached_property

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from engine.core.messages import say
from server.classroom.activities import RUNNERS
from server.classroom.activities.runner import Board, Form, Part, Participant, PollResult
from server.classroom.audience import Audience
from server.classroom.live import unchanged, version_of
from server.classroom.overview import ActivityView
from server.storage import classrooms
from server.storage.activities import Activity, Phase, find_activity
from server.storage.classrooms import Classroom, Student
from server.storage.database import database
from server.web.notices import announce
from server.web.pages import from_htmx, page_or_fragment
from server.web.security import device_id

blueprint = Blueprint("student", __name__)
NOTE_PRESENCE_EVERY = 8
TOO_LATE = say("The class had moved on, so that was not counted.")
OTHER_SEAT = say("Someone else has taken over this device, so that was not counted. Check the name above.")


@dataclass(frozen=True)
class StudentPage:
    """An open activity has a `part`. A closed one has a `board`, and may have a `recap`."""

    classroom: Classroom | None
    student: Student | None
    on_show: ActivityView | None
    part: Part | None = None
    recap: object | None = None
    board: Board | None = None
    version: str = ""
    note: str = ""

    @property
    def seated(self) -> bool:
        return self.student is not None and not self.student.removed

    @property
    def poll_seconds(self) -> int:
        return 1 if self.part and self.part.waiting else 2


@dataclass(frozen=True)
class Visit:
    """What this browser finds at a class's address. Any part may be missing."""

    connection: Connection
    classroom: Classroom | None
    student: Student | None
    activity: Activity | None

    @staticmethod
    def to(connection: Connection, classroom_id: str) -> "Visit":
        classroom = classrooms.find_classroom(connection, "id", classroom_id)
        student = classrooms.seated_student(connection, classroom_id, device_id()) if classroom else None
        seated = classroom and student and not student.removed
        return Visit(
            connection,
            classroom,
            student,
            find_activity(connection, classroom.activity_id) if classroom and seated else None,
        )

    @property
    def participant(self) -> Participant | None:
        if self.classroom and self.student and self.activity:
            return Participant(self.connection, self.classroom, self.activity, self.student)
        return None

    @property
    def active_participant(self) -> Participant | None:
        return self.participant if self.activity and self.activity.phase == Phase.OPEN else None

    @cached_property
    def poll(self) -> PollResult:
        if participant := self.active_participant:
            return RUNNERS[participant.activity.type].poll(participant)
        return PollResult(self.classroom and self.classroom.used_at)

    @property
    def version(self) -> str:
        own = self.classroom and self.student and (self.classroom.ended, self.student.name, self.student.removed)
        return version_of(own, self.activity and self.activity.mark, self.poll.shared_state)

    @property
    def objection(self) -> str:
        """Why the posted form cannot be carried out, if it cannot."""
        if self.student and request.args.get("student", str(self.student.number)) != str(self.student.number):
            return OTHER_SEAT
        participant = self.active_participant
        return "" if participant and request.args.get("at") == participant.activity.mark else TOO_LATE

    def page(self, form: Form | None = None) -> StudentPage:
        """Carries out the form, if there is one."""
        participant = self.participant
        if participant is None:
            return StudentPage(self.classroom, self.student, None)
        on_show = ActivityView(participant.activity)
        runner = on_show.runner
        if on_show.running:
            return StudentPage(self.classroom, self.student, on_show, runner.take_part(participant, form))
        if on_show.paused:
            return StudentPage(self.classroom, self.student, on_show)
        board = runner.board(self.connection, participant.classroom, participant.activity, Audience.PHONE)
        return StudentPage(self.classroom, self.student, on_show, recap=runner.recap(participant), board=board)

    def show(self, note: str = "") -> Response:
        # The version is taken first: if something changes in between, the next poll catches up.
        version = self.version
        if unchanged(version):
            return Response(status=204)
        return _render(replace(self.page(), version=version, note=note))


@blueprint.get("/class/<token:classroom_id>")
def page(classroom_id: str) -> ResponseReturnValue:
    with database().read() as connection:
        visit = Visit.to(connection, classroom_id)
        response = None if visit.poll.work_is_overdue else visit.show()
    if response is None:
        return _do_overdue_work(classroom_id)
    if visit.student and time.time() - visit.student.seen_at >= NOTE_PRESENCE_EVERY:
        with database().write() as connection:
            _note_presence(connection, visit.student)
    return response


@blueprint.post("/class/<token:classroom_id>")
def act(classroom_id: str) -> ResponseReturnValue:
    with database().write(f"{classroom_id} {device_id()}", shared=classroom_id) as connection:
        visit = Visit.to(connection, classroom_id)
        if visit.objection or visit.student is None:
            return visit.show(visit.objection)
        shown = visit.page(request.form)
        classrooms.change_student(connection, visit.student.id, seen_at=time.time(), acted_at=time.time())
        shown = replace(shown, version=visit.version)
    part = shown.part or Part()
    if from_htmx() or part.refused or "draft" in request.form:
        return _render(shown, part.refused)
    if part.notice:
        announce(part.notice)
    return redirect(url_for("student.page", classroom_id=classroom_id), 303)


def _note_presence(connection: Connection, student: Student) -> None:
    """Someone just back, as everyone is after a restart, has not been stuck."""
    times = dict.fromkeys(("seen_at", "acted_at") if student.away else ("seen_at",), time.time())
    classrooms.change_student(connection, student.id, **times)


def _do_overdue_work(classroom_id: str) -> Response:
    with database().write(shared=classroom_id) as connection:
        if participant := Visit.to(connection, classroom_id).active_participant:
            RUNNERS[participant.activity.type].do_overdue_work(participant)
            _note_presence(connection, participant.student)
    with database().read() as connection:
        return Visit.to(connection, classroom_id).show()


def _render(shown: StudentPage, refused: bool = False) -> Response:
    response = page_or_fragment("class/student.html", "class/student_live.html", refused, page=shown)
    if not from_htmx() and shown.student is None:
        response.status_code = 403 if shown.classroom else 404
    return response
