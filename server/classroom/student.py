"""A student's one page, which follows whatever the class is doing."""

import time

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from server.classroom.activities import KINDS
from server.classroom.activities.kind import Context, Form, Sitting
from server.classroom.live import unchanged, version_of
from server.pages import from_htmx, page_or_fragment
from server.play.entry import Entry
from server.security import device_id
from server.storage import rooms
from server.storage.activities import Activity, Phase, find_activity
from server.storage.database import database
from server.storage.rooms import Room, Student

blueprint = Blueprint("student", __name__)
NOTE_PRESENCE_EVERY = 7
TOO_LATE = "The class had moved on, so that was not counted."


@blueprint.get("/class/<token:room_id>")
def page(room_id: str) -> ResponseReturnValue:
    with database().read() as connection:
        room, student, activity = _find(connection, room_id)
        sitting = _open_sitting(connection, room, student, activity)
        due = sitting is not None and KINDS[sitting.activity.kind].needs_tending(sitting)
        if not due and (student is None or time.time() - student.seen_at < NOTE_PRESENCE_EVERY):
            return _show(connection, room, student, activity)
    with database().write(f"{room_id} {device_id()}", shared=room_id) as connection:
        room, student, activity = _find(connection, room_id)
        if student:
            # Someone just back, as everyone is after a restart, has neither been stuck nor been kept waiting.
            acted_at = time.time() if student.away else student.acted_at
            rooms.change_student(connection, student.id, seen_at=time.time(), acted_at=acted_at)
            due = due and not student.away
        if due and (sitting := _open_sitting(connection, room, student, activity)):
            KINDS[sitting.activity.kind].tend(sitting)
    with database().read() as connection:
        return _show(connection, *_find(connection, room_id))


@blueprint.post("/class/<token:room_id>")
def act(room_id: str) -> ResponseReturnValue:
    with database().write(f"{room_id} {device_id()}", shared=room_id) as connection:
        room, student, activity = _find(connection, room_id)
        sitting = _open_sitting(connection, room, student, activity)
        if sitting and request.args.get("at") == sitting.activity.mark:
            rooms.change_student(connection, sitting.student.id, seen_at=time.time(), acted_at=time.time())
            context = _context(connection, room, student, activity, request.form)
            context["version"] = _version(connection, room, student, activity)
        else:
            context = None
    if context is None:
        with database().read() as connection:
            return _show(connection, *_find(connection, room_id), note=TOO_LATE)
    part = context["part"]
    refused = bool(part.get("error") or part.get("entry", Entry()).error)
    if from_htmx() or refused or "draft" in request.form:
        return _render(context, refused)
    return redirect(url_for("student.page", room_id=room_id), 303)


def _find(connection: Connection, room_id: str) -> tuple[Room | None, Student | None, Activity | None]:
    room = rooms.find_room(connection, "id", room_id)
    student = rooms.seated_student(connection, room_id, device_id()) if room else None
    shown = room and student and not student.removed
    return room, student, find_activity(connection, room.activity_id) if room and shown else None


def _open_sitting(
    connection: Connection, room: Room | None, student: Student | None, activity: Activity | None
) -> Sitting | None:
    if room and student and activity and activity.phase == Phase.OPEN:
        return Sitting(connection, room, activity, student)
    return None


def _show(
    connection: Connection, room: Room | None, student: Student | None, activity: Activity | None, note: str = ""
) -> Response:
    # The version is taken first: if something changes in between, the next poll catches up.
    version = _version(connection, room, student, activity)
    if unchanged(version):
        return Response(status=204)
    return _render(_context(connection, room, student, activity) | {"version": version, "note": note})


def _version(connection: Connection, room: Room | None, student: Student | None, activity: Activity | None) -> str:
    own = room and student and (room.ended, student.name, student.removed)
    if sitting := _open_sitting(connection, room, student, activity):
        return version_of(own, sitting.activity.mark, KINDS[sitting.activity.kind].glance(sitting))
    return version_of(own, activity and activity.mark, room and room.used_at)


def _context(
    connection: Connection,
    room: Room | None,
    student: Student | None,
    activity: Activity | None,
    form: Form | None = None,
) -> Context:
    context: Context = {"room": room, "student": student, "activity": activity, "note": ""}
    if room and student and activity:
        kind, sitting = KINDS[activity.kind], Sitting(connection, room, activity, student)
        context["kind"] = kind
        if activity.phase == Phase.OPEN:
            context["part"] = kind.take_part(sitting, form)
        elif activity.phase != Phase.PAUSED:
            context |= {"recap": kind.recap(sitting), "board": kind.board(connection, room, activity)}
    return context


def _render(context: Context, refused: bool = False) -> Response:
    response = page_or_fragment("class/student.html", "class/student_live.html", refused, **context)
    if not from_htmx() and context["student"] is None:
        response.status_code = 403 if context["room"] else 404
    return response
