"""One student at one task, and what each kind of task must do for them."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from flask import url_for
from sqlalchemy import Connection

from engine.teaching.homework import FirstAnswer
from server.classroom.todo import Chore
from server.storage.classrooms import Classroom, change_classroom
from server.storage.homework import Task, Work, change_work
from server.storage.students import Student
from server.web.security import keyed_hash

NOTE_USE_EVERY = 3600  # Noting it redraws every waiting student's page.


class Scene(NamedTuple):
    """What to draw. A form that was `refused`, or that needs its reply read, is not followed by a redirect."""

    page: str
    fragment: str
    context: Mapping[str, Any]
    refused: bool = False
    stays: bool = False
    note: str = ""


@dataclass
class Desk:
    connection: Connection
    classroom: Classroom
    student: Student
    task: Task
    work: Work

    @property
    def chore(self) -> Chore:
        return Chore(self.task, self.work)

    @property
    def seed(self) -> str:
        """This student's own, so that no classmate can tell them what is coming."""
        return keyed_hash(f"homework {self.task.id} {self.student.id}")

    @property
    def list_url(self) -> str:
        return url_for("student.page", classroom_id=self.classroom.id)

    def url(self, **more: Any) -> str:
        """It names the seat, so that a form left open on a shared device cannot answer for the next student."""
        seat = self.student.number
        return url_for("todo.task", classroom_id=self.classroom.id, task_id=self.task.id, student=seat, **more)

    def record(self, answers: Mapping[int, FirstAnswer], finished: bool) -> None:
        """Brings the summary up to date. Needs the student's lock."""
        now = time.time()
        work = self.work
        finished_at = work.finished_at or (now if finished else 0)
        self.work = work.with_answers(answers)._replace(begun_at=work.begun_at or now, finished_at=finished_at)
        change_work(self.connection, **self.work._asdict())
        if now - self.classroom.used_at > NOTE_USE_EVERY:
            change_classroom(self.connection, self.classroom)
