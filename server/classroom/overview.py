"""The whole class and one of its activities, for the projector and the teacher."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from engine.core.messages import say, sentences
from server.classroom.activities import RUNNERS
from server.classroom.activities.runner import Board, Command, Runner, Status
from server.classroom.audience import Audience
from server.classroom.invitation import Invitation, invitation
from server.storage.activities import Activity, Phase, find_activity
from server.storage.classrooms import Classroom
from server.storage.students import Student, students_of

NOT_IN_THE_CLASS = Status(say("not in the class"))
_PHASE_LABELS = {
    Phase.OPEN: say("Running"),
    Phase.PAUSED: say("Paused"),
    Phase.VOTES: say("On show"),
    Phase.REVEALED: say("Revealed"),
    Phase.ENDED: say("Ended"),
}


@dataclass(frozen=True)
class ActivityView:
    """How the pages name an activity, and the teacher's buttons for it."""

    activity: Activity

    @property
    def runner(self) -> Runner:
        return RUNNERS[self.activity.type]

    @property
    def heading(self) -> str:
        return self.runner.heading(self.activity)

    @property
    def subject(self) -> str:
        changes = self.activity.setup.changes if self.activity.has_game else ""
        return sentences(self.runner.subject(self.activity), changes)

    @property
    def rules(self) -> str:
        return self.runner.rules_line(self.activity)

    @property
    def phase_label(self) -> str:
        return _PHASE_LABELS[self.activity.phase]

    @property
    def running(self) -> bool:
        return self.activity.phase == Phase.OPEN

    @property
    def paused(self) -> bool:
        return self.activity.phase == Phase.PAUSED

    @property
    def ended(self) -> bool:
        return self.activity.phase == Phase.ENDED

    @property
    def takes_hands(self) -> bool:
        return self.runner.hands_form(self.activity) is not None

    @property
    def buttons(self) -> list[tuple[Command, str]]:
        return [(command, self.runner.label(self.activity, command)) for command in self.runner.commands(self.activity)]


@dataclass(frozen=True)
class Turnout:
    """`done` of `total` students have done what was asked."""

    done: int
    total: int
    words: str


@dataclass(frozen=True)
class ActivityReport(ActivityView):
    """`statuses` has every student of the class."""

    statuses: Mapping[str, Status]
    turnout: Turnout
    board: Board


@dataclass(frozen=True)
class Overview:
    """`students` are in order of joining, and `everyone` has the removed ones too."""

    classroom: Classroom
    invitation: Invitation
    everyone: Sequence[Student]
    students: Sequence[Student]
    report: ActivityReport | None


def overview(connection: Connection, classroom: Classroom, audience: Audience) -> Overview:
    """With the activity that is on show, if there is one."""
    everyone = students_of(connection, classroom.id)
    students = [student for student in everyone if student.taking_part]
    activity = find_activity(connection, classroom.activity_id)
    report = report_on(connection, classroom, activity, everyone, audience) if activity else None
    return Overview(classroom, invitation(classroom), everyone, students, report)


def report_on(
    connection: Connection, classroom: Classroom, activity: Activity, everyone: Sequence[Student], audience: Audience
) -> ActivityReport:
    runner = RUNNERS[activity.type]
    statuses = statuses_of(connection, activity, everyone)
    counted = [
        statuses[student.id]
        for student in everyone
        if not student.removed and statuses[student.id] is not NOT_IN_THE_CLASS
    ]
    done = sum(status.done for status in counted)
    turnout = Turnout(done, len(counted), runner.turnout_words(connection, activity, done, len(counted)))
    return ActivityReport(activity, statuses, turnout, runner.board(connection, classroom, activity, audience))


def statuses_of(connection: Connection, activity: Activity, everyone: Sequence[Student]) -> dict[str, Status]:
    """By student. Only those who were in the class while the activity was in play can have failed to begin it."""
    runner = RUNNERS[activity.type]
    begun = runner.statuses(connection, activity)
    return {
        student.id: begun.get(student.id, runner.not_begun if activity.was_open_to(student) else NOT_IN_THE_CLASS)
        for student in everyone
    }
