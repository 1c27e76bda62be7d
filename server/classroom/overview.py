"""The room at a glance, for the projector and the teacher."""

from sqlalchemy import Connection

from server.classroom.activities import RUNNERS
from server.classroom.activities.runner import Context
from server.classroom.invitation import invitation
from server.storage.activities import Activity, find_activity
from server.storage.classrooms import Classroom, students_of


def overview(connection: Connection, classroom: Classroom, activity: Activity | None = None) -> Context:
    """At that activity, or else at the one on show."""
    activity = activity or find_activity(connection, classroom.activity_id)
    everyone = students_of(connection, classroom.id)
    students = [student for student in everyone if not student.removed]
    context: Context = {
        "classroom": classroom,
        "invitation": invitation(classroom),
        "everyone": everyone,
        "students": students,
        "activity": activity,
        "statuses": {},
    }
    if activity:
        runner = RUNNERS[activity.type]
        statuses = runner.statuses(connection, activity)
        done = sum(statuses.get(student.id, runner.not_begun).done for student in students)
        context |= {
            "runner": runner,
            "statuses": statuses,
            "done": done,
            "done_words": runner.done_words(connection, activity),
            "board": runner.board(connection, classroom, activity),
        }
    return context
