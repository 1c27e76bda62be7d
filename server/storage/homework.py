"""Homework: a class's tasks, and one row that sums up each student's work on each."""

import json
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select, update

from engine.core.messages import say, say_count
from engine.core.setup import Setup
from engine.teaching.homework import FirstAnswer, Marking, TaskKind
from server.storage.erasing import mark_for_erasing
from server.storage.prepared import Prepared
from server.storage.schema import notes, students, task_work, tasks


class Status(StrEnum):
    NOT_BEGUN = "not-begun"
    UNDER_WAY = "under-way"
    DONE = "done"
    LATE = "late"
    EXCUSED = "excused"

    @property
    def label(self) -> str:
        return _STATUS_LABELS[self]


_STATUS_LABELS = {
    Status.NOT_BEGUN: say("Not begun"),
    Status.UNDER_WAY: say("Under way"),
    Status.DONE: say("Done"),
    Status.LATE: say("Late"),
    Status.EXCUSED: say("Excused"),
}


@dataclass(frozen=True)
class Task:
    """`content` is the JSON of what is set: `length` items, of which `scored` have a right answer.

    Its times are 0 until it is scheduled. If it is `held`, answers show only once it is due.
    One that `makes_up` an activity is only for the students who have a row of work for it.
    """

    id: str
    room_id: str
    number: int
    kind: TaskKind
    title: str
    setup: str
    content: str
    length: int
    scored: int
    opens_at: float = 0.0
    due_at: float = 0.0
    zone: str = "UTC"
    held: bool = False
    marking: Marking = Marking.COMPLETION
    makes_up: str = ""

    @cached_property
    def details(self) -> Any:
        return json.loads(self.content)

    @property
    def name(self) -> str:
        """The teacher's title, or else one that says what it is."""
        if self.title:
            return self.title
        if not (self.setup or self.makes_up):
            return self.size
        what = Setup.from_key(self.setup).game.title if self.setup else self.size
        return say("{kind}: {what}", kind=say("Make-up") if self.makes_up else self.kind.label, what=what)

    @property
    def size(self) -> str:
        if self.kind is TaskKind.LESSON:
            return say_count("{count} step", "{count} steps", self.length)
        if self.kind.is_common:
            return say_count("{count} question", "{count} questions", self.length)
        return say_count("{count} round", "{count} rounds", self.length)

    @property
    def attempt_name(self) -> str:
        return f"homework {self.id}"

    def is_open(self, now: float) -> bool:
        """It stays open once it is due, as late work is accepted."""
        return 0 < self.opens_at <= now


class Work(NamedTuple):
    """Times are 0 until they happen. `hints` and `shown` count the items on which that help was taken."""

    task_id: str
    student_id: str
    begun_at: float = 0.0
    finished_at: float = 0.0
    answered: int = 0
    correct: int = 0
    hints: int = 0
    shown: int = 0
    excused: bool = False
    reopened_until: float = 0.0
    first_answers: str = "{}"

    @property
    def answers(self) -> dict[int, FirstAnswer]:
        """By the item's place in the task, from 0, whatever order the student met them in."""
        return {int(item): FirstAnswer(*answer) for item, answer in json.loads(self.first_answers).items()}

    def with_answers(self, answers: Mapping[int, FirstAnswer]) -> "Work":
        return self._replace(
            answered=len(answers),
            correct=sum(bool(answer.right) for answer in answers.values()),
            hints=sum(answer.hinted for answer in answers.values()),
            shown=sum(answer.shown for answer in answers.values()),
            first_answers=json.dumps(answers),
        )

    def due_at(self, task: Task) -> float:
        return max(task.due_at, self.reopened_until)

    def status(self, task: Task) -> Status:
        if self.excused:
            return Status.EXCUSED
        if self.finished_at:
            return Status.LATE if self.finished_at > self.due_at(task) else Status.DONE
        return Status.UNDER_WAY if self.begun_at else Status.NOT_BEGUN

    def is_held(self, task: Task, now: float) -> bool:
        """Whether this student may not yet know how they did. A test is never revealed while it can be answered."""
        return task.held and (now < task.due_at or not (self.finished_at or self.excused))


_TASKS = select(*(tasks.c[field.name] for field in fields(Task)))
_ANY_TASK = Prepared(
    select(tasks.c.id).where(tasks.c.room_id == bindparam("classroom"), tasks.c.opens_at <= bindparam("now"))
)
_WORK = select(*task_work.c[Work._fields])


def new_task_id() -> str:
    return secrets.token_urlsafe(12)


def tasks_of(connection: Connection, classroom_id: str) -> list[Task]:
    """In the order in which they were set."""
    return _tasks(connection, tasks.c.room_id == classroom_id)


def has_homework(connection: Connection, classroom_id: str) -> bool:
    return _ANY_TASK.first(connection, classroom=classroom_id, now=time.time()) is not None


def find_task(connection: Connection, classroom_id: str, task_id: str) -> Task | None:
    return next(iter(_tasks(connection, (tasks.c.room_id == classroom_id) & (tasks.c.id == task_id))), None)


def insert_task(connection: Connection, task: Task) -> Task:
    """Numbers it after the class's others. Needs the class's lock."""
    last = connection.scalar(select(func.max(tasks.c.number)).where(tasks.c.room_id == task.room_id))
    task = replace(task, number=(last or 0) + 1)
    connection.execute(insert(tasks), _columns(task))
    return task


def save_task(connection: Connection, task: Task) -> None:
    connection.execute(update(tasks).where(tasks.c.id == task.id), _columns(task))


def delete_task(connection: Connection, task: Task) -> None:
    """It is gone at once, with its marks and summaries. `erase` then removes the attempts at it."""
    connection.execute(delete(notes).where(notes.c.name == task.attempt_name))
    connection.execute(delete(task_work).where(task_work.c.task_id == task.id))
    connection.execute(delete(tasks).where(tasks.c.id == task.id))
    mark_for_erasing(connection, [task.attempt_name])


def copy_homework(connection: Connection, from_classroom_id: str, to_classroom_id: str) -> None:
    """Unscheduled, and without the make-ups."""
    for task in tasks_of(connection, from_classroom_id):
        if not task.makes_up:
            insert_task(connection, replace(task, id=new_task_id(), room_id=to_classroom_id, opens_at=0, due_at=0))


def work_of_class(connection: Connection, classroom_id: str) -> list[Work]:
    """A student who has not begun a task may have no row for it."""
    return _work(connection, task_work.c.task_id.in_(select(tasks.c.id).where(tasks.c.room_id == classroom_id)))


def task_tallies(connection: Connection, classroom_id: str) -> dict[str, tuple[int, int]]:
    """By task: how many students have a row of work, and how many have finished. Removed ones are left out."""
    finished = func.count().filter(task_work.c.finished_at > 0)
    query = select(task_work.c.task_id, func.count(), finished).join(students, students.c.id == task_work.c.student_id)
    present = query.where(students.c.room_id == classroom_id, ~students.c.removed).group_by(task_work.c.task_id)
    return {task_id: (rows, done) for task_id, rows, done in connection.execute(present)}


def is_begun(connection: Connection, task_id: str) -> bool:
    begun = select(task_work.c.task_id).where(task_work.c.task_id == task_id, task_work.c.begun_at > 0)
    return connection.scalar(begun.limit(1)) is not None


def work_on_task(connection: Connection, task_id: str) -> dict[str, Work]:
    """By student."""
    return {work.student_id: work for work in _work(connection, task_work.c.task_id == task_id)}


def work_of_student(connection: Connection, student_id: str) -> dict[str, Work]:
    """By task."""
    return {work.task_id: work for work in _work(connection, task_work.c.student_id == student_id)}


def find_work(connection: Connection, task_id: str, student_id: str) -> Work | None:
    return next(iter(_work(connection, _this_work(task_id, student_id))), None)


def change_work(connection: Connection, task_id: str, student_id: str, **changes: Any) -> None:
    """Makes the row if there is none. Needs the class's lock, or a share of it and the student's."""
    if not connection.execute(update(task_work).where(_this_work(task_id, student_id)), changes).rowcount:
        connection.execute(insert(task_work), Work(task_id, student_id)._asdict() | changes)


def assign(connection: Connection, task_id: str, student_ids: list[str]) -> None:
    """Gives a new make-up to those students."""
    connection.execute(insert(task_work), [Work(task_id, student_id)._asdict() for student_id in student_ids])


def merge_work(connection: Connection, old: str, new: str) -> None:
    """As with attempts, the work that was finished first stands, or else the one that is further along."""
    kept = work_of_student(connection, new)
    for task_id, work in work_of_student(connection, old).items():
        other = kept.get(task_id, Work(task_id, new))
        merged = max(other, work, key=_claim)._replace(
            excused=work.excused or other.excused, reopened_until=max(work.reopened_until, other.reopened_until)
        )
        connection.execute(
            delete(task_work).where(task_work.c.task_id == task_id, task_work.c.student_id.in_([old, new]))
        )
        connection.execute(insert(task_work), merged._replace(student_id=new)._asdict())


def _claim(work: Work) -> tuple[bool, float, bool]:
    return bool(work.finished_at), -work.finished_at or work.answered, bool(work.begun_at)


def _this_work(task_id: str, student_id: str) -> ColumnElement[bool]:
    return (task_work.c.task_id == task_id) & (task_work.c.student_id == student_id)


def _work(connection: Connection, wanted: ColumnElement[bool]) -> list[Work]:
    return list(map(Work._make, connection.execute(_WORK.where(wanted)).all()))


def _tasks(connection: Connection, wanted: ColumnElement[bool]) -> list[Task]:
    found = (Task(*row) for row in connection.execute(_TASKS.where(wanted).order_by(tasks.c.number)))
    return [replace(task, kind=TaskKind(task.kind), marking=Marking(task.marking)) for task in found]


def _columns(task: Task) -> dict[str, Any]:
    return {field.name: getattr(task, field.name) for field in fields(Task)}
