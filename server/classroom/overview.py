"""The room at a glance, for the projector and the teacher."""

from sqlalchemy import Connection

from server.classroom.activities import KINDS
from server.classroom.activities.kind import Context
from server.classroom.invitation import invitation
from server.storage.activities import Activity, find_activity
from server.storage.rooms import Room, students_of


def overview(connection: Connection, room: Room, activity: Activity | None = None) -> Context:
    """At that activity, or else at the one on show."""
    activity = activity or find_activity(connection, room.activity_id)
    everyone = students_of(connection, room.id)
    students = [student for student in everyone if not student.removed]
    context: Context = {
        "room": room,
        "invitation": invitation(room),
        "everyone": everyone,
        "students": students,
        "activity": activity,
        "standings": {},
    }
    if activity:
        kind = KINDS[activity.kind]
        standings = kind.standings(connection, activity)
        done = sum(standings.get(student.id, kind.not_begun).done for student in students)
        context |= {
            "kind": kind,
            "standings": standings,
            "done": done,
            "done_words": kind.done_words(connection, activity),
            "board": kind.board(connection, room, activity),
        }
    return context
