"""A student's to-do list."""

import time
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection

from server.storage.homework import Status, Task, Work, tasks_of, work_of_student
from server.storage.students import Student
from server.web.times import told_time


class Chore(NamedTuple):
    """A task as it stands for one student. It says how far they are, and never how well they did."""

    task: Task
    work: Work

    @property
    def status(self) -> Status:
        return self.work.status(self.task)

    @property
    def waiting(self) -> bool:
        return self.status in (Status.NOT_BEGUN, Status.UNDER_WAY)

    @property
    def due(self) -> str:
        return told_time(self.work.due_at(self.task), self.task.zone)

    @property
    def overdue(self) -> bool:
        return self.waiting and time.time() > self.work.due_at(self.task)

    @property
    def held(self) -> bool:
        return self.work.is_held(self.task, time.time())

    @property
    def answers_due(self) -> str:
        return told_time(self.task.due_at, self.task.zone)


@dataclass(frozen=True)
class TodoList:
    """Both lists have the soonest due first. At `changes_at`, if that is not 0, a task opens or falls due."""

    waiting: list[Chore]
    settled: list[Chore]
    changes_at: float

    def __bool__(self) -> bool:
        return bool(self.waiting or self.settled)


def todo_list(connection: Connection, student: Student) -> TodoList:
    now = time.time()
    tasks = tasks_of(connection, student.classroom_id)
    begun = work_of_student(connection, student.id) if tasks else {}
    own = [task for task in tasks if task.id in begun or not task.makes_up]
    chores = [Chore(task, begun.get(task.id, Work(task.id, student.id))) for task in own]
    moments = [moment for task, work in chores for moment in (task.opens_at, work.due_at(task))]
    shown = sorted((one for one in chores if one.task.is_open(now)), key=lambda one: one.work.due_at(one.task))
    return TodoList(
        waiting=[chore for chore in shown if chore.waiting],
        settled=[chore for chore in shown if not chore.waiting],
        changes_at=min((moment for moment in moments if moment > now), default=0),
    )
