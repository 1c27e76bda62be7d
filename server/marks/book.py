"""A class's marks: a line for each student. It takes the same few queries for a class of any size."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from engine.core.messages import say, say_count
from engine.teaching.marking import FULL_MARKS, Count, total
from server.classroom.names import alphabetical
from server.classroom.overview import ActivityView
from server.marks.attendance import Presence, Register, register_of
from server.marks.cells import Cell, cell_of
from server.storage.classrooms import Classroom
from server.storage.homework import Task, Work, tasks_of
from server.storage.students import Student, students_of
from server.storage.summaries import summaries_of

NO_HOMEWORK = say("Until there is homework, the total is for taking part in live activities.")


@dataclass(frozen=True)
class Line:
    """`presences` are at live activities. They make the total only in a class with no homework (`live_only`)."""

    student: Student
    cells: Sequence[Cell]
    presences: Sequence[Presence]
    live_only: bool

    @property
    def taking_part(self) -> Count | None:
        """None until there is an activity that the student was expected at."""
        marks = [presence.mark for presence in self.presences if presence.mark is not None]
        return Count(marks.count(FULL_MARKS), len(marks)) if marks else None

    @property
    def total(self) -> float | None:
        if self.live_only:
            return total(presence.mark for presence in self.presences)
        return total(cell.mark for cell in self.cells)

    @property
    def working(self) -> str:
        if self.live_only and self.taking_part:
            return NO_HOMEWORK
        marks = [cell.mark for cell in self.cells if cell.mark is not None]
        if not marks:
            return say("No homework counts yet.")
        return say_count(
            "The mean of {count} task: {sum} ÷ {count}.",
            "The mean of {count} tasks: {sum} ÷ {count}.",
            len(marks),
            sum=sum(marks),
        )


@dataclass(frozen=True)
class Book:
    """`tasks` are those that have opened, without the make-ups. `work` is by student, then by task."""

    tasks: Sequence[Task]
    students: Sequence[Student]
    work: Mapping[str, Mapping[str, Work]]
    register: Register
    now: float

    def line(self, student: Student) -> Line:
        own = self.work[student.id]
        cells = [cell_of(task, student, own.get(task.id), self.now) for task in self.tasks]
        presences = [self.register.presence(activity, student) for activity in self.register.activities]
        return Line(student, cells, presences, live_only=not self.tasks)

    @property
    def activity_names(self) -> list[str]:
        return [
            say("{number}. {title}", number=activity.number, title=ActivityView(activity).heading)
            for activity in self.register.activities
        ]


def class_list(connection: Connection, classroom: Classroom) -> list[Student]:
    """By name, without removed students."""
    students = (student for student in students_of(connection, classroom.id) if not student.removed)
    return sorted(students, key=lambda student: alphabetical(student.name))


def book_of(connection: Connection, classroom: Classroom, students: Sequence[Student]) -> Book:
    now = time.time()
    tasks = tasks_of(connection, classroom.id)
    ids = [student.id for student in students]
    rows = summaries_of(connection, ids)
    work: dict[str, dict[str, Work]] = {student_id: {} for student_id in ids}
    for row in rows:
        work[row.student_id][row.task_id] = row
    marked = [task for task in tasks if task.is_open(now) and not task.makes_up]
    return Book(marked, students, work, register_of(connection, classroom, tasks, rows, ids), now)
