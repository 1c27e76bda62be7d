"""Who took part in which live activities. How well they did there is partly luck, and earns nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import Connection

from engine.core.messages import say
from engine.teaching.marking import FULL_MARKS
from server.storage import taking_part
from server.storage.activities import Activity, activities_of
from server.storage.classrooms import Classroom
from server.storage.homework import Task, Work
from server.storage.students import Student


class Presence(StrEnum):
    TOOK_PART = "took-part"
    MADE_UP = "made-up"
    MISSED = "missed"
    EXCUSED = "excused"
    RUNNING = "running"
    JOINED_LATER = "joined-later"

    @property
    def label(self) -> str:
        return _LABELS[self]

    @property
    def mark(self) -> int | None:
        """By completion. None where the activity does not count."""
        return _MARKS.get(self)


_LABELS = {
    Presence.TOOK_PART: say("Took part"),
    Presence.MADE_UP: say("Made up"),
    Presence.MISSED: say("Did not take part"),
    Presence.EXCUSED: say("Excused"),
    Presence.RUNNING: say("Running"),
    Presence.JOINED_LATER: say("Joined later"),
}
_MARKS = {Presence.TOOK_PART: FULL_MARKS, Presence.MADE_UP: FULL_MARKS, Presence.MISSED: 0}


@dataclass(frozen=True)
class Register:
    """An activity in which nobody took part, such as a false start or a show of hands, is not among `activities`.

    The sets and `make_ups` are by activity and student.
    """

    activities: Sequence[Activity]
    took_part: set[tuple[str, str]]
    excused: set[tuple[str, str]]
    make_ups: Mapping[tuple[str, str], Work]

    def make_up(self, activity: Activity, student: Student) -> Work | None:
        return self.make_ups.get((activity.id, student.id))

    def presence(self, activity: Activity, student: Student) -> Presence:
        if (activity.id, student.id) in self.took_part:
            return Presence.TOOK_PART
        make_up = self.make_up(activity, student)
        if make_up and make_up.finished_at:
            return Presence.MADE_UP
        if (activity.id, student.id) in self.excused or (make_up and make_up.excused):
            return Presence.EXCUSED
        if activity.in_play:
            return Presence.RUNNING
        was_on_roster = student.on_roster and student.enrolled_at <= activity.opened_at
        return Presence.MISSED if was_on_roster or activity.was_open_to(student) else Presence.JOINED_LATER


def register_of(
    connection: Connection,
    classroom: Classroom,
    tasks: Sequence[Task],
    rows: Sequence[Work],
    student_ids: Sequence[str],
) -> Register:
    activities = activities_of(connection, classroom.id)
    ids = [activity.id for activity in activities]
    attended = taking_part.with_anyone(connection, ids)
    made_up = {task.id: task.makes_up for task in tasks if task.makes_up}
    make_ups = sorted((row for row in rows if row.task_id in made_up), key=lambda row: row.finished_at)
    return Register(
        [activity for activity in activities if activity.id in attended],
        taking_part.participants(connection, ids, student_ids),
        taking_part.excused(connection, ids, student_ids),
        {(made_up[row.task_id], row.student_id): row for row in make_ups},
    )
