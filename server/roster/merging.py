"""The page on which a teacher makes two seats one."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from engine.core.messages import say
from server.classroom import control
from server.classroom.names import TakenNames, unnumbered
from server.storage.activities import find_activity, find_place
from server.storage.classrooms import Classroom, change_classroom
from server.storage.database import database
from server.storage.merging import merge_students
from server.storage.students import Student, students_of
from server.web.errors import RefusalError
from server.web.notices import announce

blueprint = Blueprint("merging", __name__)


@blueprint.get("/teach/<token:key>/merge")
def page(key: str) -> ResponseReturnValue:
    with database().read() as connection:
        classroom = control.controlled_classroom(connection, key)
        seats = _seats(connection, classroom)
    if seats is None:
        return _back(key, say("One of those seats has gone. They may be merged already."))
    return render_template("roster/merge.html", classroom=classroom, kept=seats[0], other=seats[1])


@blueprint.post("/teach/<token:key>/merge")
def merge(key: str) -> ResponseReturnValue:
    with control.controlling(key) as (connection, classroom):
        seats = _seats(connection, classroom)
        if seats is None:
            return _back(key, say("One of those seats has gone. They may be merged already."))
        kept, other = seats
        activity = find_activity(connection, classroom.activity_id)
        if activity and activity.in_play and all(find_place(connection, activity.id, seat.id) for seat in seats):
            raise RefusalError(409, say("Both seats are at a table"), say("End the activity, and then merge them."))
        taken = TakenNames(student.name for student in students_of(connection, classroom.id) if student not in seats)
        name = taken.take(unnumbered(kept.name))
        merge_students(connection, other, kept, name)
        change_classroom(connection, classroom)
    return _back(key, say("The two seats are now one: {name}.", name=name))


def _seats(connection: Connection, classroom: Classroom) -> tuple[Student, Student] | None:
    """The one to keep comes first. It is the one that was asked for, unless only the other is on the roster."""
    everyone = {student.id: student for student in students_of(connection, classroom.id)}
    kept, other = (everyone.pop(request.values.get(name, ""), None) for name in ("keep", "other"))
    if kept is None or other is None:
        return None
    return (other, kept) if other.on_roster and not kept.on_roster else (kept, other)


def _back(key: str, notice: str) -> ResponseReturnValue:
    announce(notice)
    return redirect(url_for("roster.page", key=key), 303)
