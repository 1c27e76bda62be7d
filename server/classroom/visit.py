"""What one browser finds in a class or at a table of friends, and the work that its polls get done."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from flask import Response, redirect, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection
from werkzeug.utils import cached_property  # On Python 3.11, functools' would make all threads' queries take turns.

from server.classroom.activities import RUNNERS
from server.classroom.activities.runner import Part, Participant, PollResult
from server.classroom.live import version_of
from server.storage.activities import Activity, Phase, find_activity
from server.storage.classrooms import Classroom
from server.storage.database import database
from server.storage.presence import note_present
from server.storage.students import Student, change_student, seated_student
from server.web.errors import DATABASE_ERRORS
from server.web.notices import announce
from server.web.pages import from_htmx
from server.web.security import device_id
from server.web.watching import poll_again_in, watch

NOTE_PRESENCE_EVERY = 8


@dataclass(frozen=True)
class Visit:
    """Any part may be missing."""

    connection: Connection
    classroom: Classroom | None
    student: Student | None
    activity: Activity | None
    stepped: Part | None = None

    @staticmethod
    def to(connection: Connection, classroom: Classroom | None) -> "Visit":
        if classroom is None:
            return Visit(connection, None, None, None)
        student = seated_student(connection, classroom.id, device_id())
        activity = find_activity(connection, classroom.activity_id) if student and not student.removed else None
        return Visit(connection, classroom, student, activity)

    @cached_property
    def participant(self) -> Participant | None:
        if self.classroom and self.student and self.activity:
            return Participant(self.connection, self.classroom, self.activity, self.student)
        return None

    @property
    def active_participant(self) -> Participant | None:
        return self.participant if self.activity and self.activity.phase == Phase.OPEN else None

    @cached_property
    def poll(self) -> PollResult:
        if self.stepped and self.stepped.poll:
            return self.stepped.poll
        if participant := self.active_participant:
            return RUNNERS[participant.activity.type].poll(participant)
        return PollResult(self.classroom and self.classroom.used_at)

    @property
    def version(self) -> str:
        own = self.classroom and self.student and (self.classroom.ended, self.student.name, self.student.removed)
        return version_of(own, self.activity and self.activity.mark, self.poll.shared_state)

    def after_step(self, part: Part | None) -> "Visit":
        """Under the step's locks. The reply then knows of the step's own signals, so no poll follows it."""
        after = Visit(self.connection, self.classroom, self.student, self.activity, part)
        if self.student:
            note_action(self.connection, self.student)
            watch(self.connection, [self.student.classroom_id, self.student.id], self.student.id)
            poll_again_in(after.poll.good_for)
        return after

    def watch_seat(self) -> None:
        """Nothing is signalled to a browser with no seat, so it goes on polling."""
        if self.student:
            watch(self.connection, [self.student.id], self.student.id)
        poll_again_in(self.poll.good_for if self.student else 0)


def look_in(
    classroom_id: str, arrive: Callable[[Connection, str], Visit], show: Callable[[Visit], Response]
) -> Response:
    """Answers a page load or a poll. First the computer moves for anyone overdue, and the visitor is noted as here."""

    def watching(connection: Connection) -> Visit:
        watch(connection, [classroom_id])
        visit = arrive(connection, classroom_id)
        visit.watch_seat()
        return visit

    with database().read() as connection:
        visit = watching(connection)
        response = None if visit.poll.work_is_overdue else show(visit)
    if response is None:
        with database().write(shared=classroom_id) as connection:
            _do_overdue_work(arrive(connection, classroom_id))
        with database().read() as connection:
            return show(watching(connection))
    if visit.student and time.time() - visit.student.seen_at >= NOTE_PRESENCE_EVERY:
        with suppress(*DATABASE_ERRORS), database().write() as connection:
            note_present(connection, [visit.student.id])
    return response


def redirect_after(part: Part, url: str) -> ResponseReturnValue | None:
    """A plain form that was carried out leads back to the page, so that a reload does not send it again."""
    if from_htmx() or part.refused or "draft" in request.form:
        return None
    if part.notice:
        announce(part.notice)
    return redirect(url, 303)


def note_action(connection: Connection, student: Student) -> None:
    change_student(connection, student.id, seen_at=time.time(), acted_at=time.time())


def _do_overdue_work(visit: Visit) -> None:
    if participant := visit.active_participant:
        RUNNERS[participant.activity.type].do_overdue_work(participant)
        note_present(visit.connection, [participant.student.id])
