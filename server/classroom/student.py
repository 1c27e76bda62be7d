"""A student's one page, which follows whatever the class is doing."""

import time
from dataclasses import dataclass
from functools import cached_property

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from server.classroom.activities import KINDS
from server.classroom.activities.kind import Context, Form, Glance, Sitting
from server.classroom.live import unchanged, version_of
from server.play.entry import Entry
from server.storage import rooms
from server.storage.activities import Activity, Phase, find_activity
from server.storage.database import database
from server.storage.rooms import Room, Student
from server.web.notices import announce
from server.web.pages import from_htmx, page_or_fragment
from server.web.security import device_id

blueprint = Blueprint("student", __name__)
NOTE_PRESENCE_EVERY = 8
TOO_LATE = "The class had moved on, so that was not counted."
OTHER_SEAT = "Someone else has taken over this device, so that was not counted. Check the name above."


@dataclass(frozen=True)
class Visit:
    """What this browser finds at a class's address. Any part may be missing."""

    connection: Connection
    room: Room | None
    student: Student | None
    activity: Activity | None

    @staticmethod
    def to(connection: Connection, room_id: str) -> "Visit":
        room = rooms.find_room(connection, "id", room_id)
        student = rooms.seated_student(connection, room_id, device_id()) if room else None
        seated = room and student and not student.removed
        return Visit(
            connection, room, student, find_activity(connection, room.activity_id) if room and seated else None
        )

    @property
    def sitting(self) -> Sitting | None:
        if self.room and self.student and self.activity:
            return Sitting(self.connection, self.room, self.activity, self.student)
        return None

    @property
    def open_sitting(self) -> Sitting | None:
        return self.sitting if self.activity and self.activity.phase == Phase.OPEN else None

    @cached_property
    def glance(self) -> Glance:
        if sitting := self.open_sitting:
            return KINDS[sitting.activity.kind].glance(sitting)
        return Glance(self.room and self.room.used_at)

    @property
    def version(self) -> str:
        own = self.room and self.student and (self.room.ended, self.student.name, self.student.removed)
        return version_of(own, self.activity and self.activity.mark, self.glance.news)

    @property
    def objection(self) -> str:
        """Why the posted form cannot be carried out, if it cannot."""
        if self.student and request.args.get("student", str(self.student.number)) != str(self.student.number):
            return OTHER_SEAT
        sitting = self.open_sitting
        return "" if sitting and request.args.get("at") == sitting.activity.mark else TOO_LATE

    def context(self, form: Form | None = None) -> Context:
        context: Context = {"room": self.room, "student": self.student, "activity": self.activity, "note": ""}
        if sitting := self.sitting:
            context["kind"] = kind = KINDS[sitting.activity.kind]
            if sitting.activity.phase == Phase.OPEN:
                context["part"] = kind.take_part(sitting, form)
            elif sitting.activity.phase != Phase.PAUSED:
                context["recap"] = kind.recap(sitting)
                context["board"] = kind.board(self.connection, sitting.room, sitting.activity)
        return context

    def show(self, note: str = "") -> Response:
        # The version is taken first: if something changes in between, the next poll catches up.
        version = self.version
        return (
            Response(status=204) if unchanged(version) else _render(self.context() | {"version": version, "note": note})
        )


@blueprint.get("/class/<token:room_id>")
def page(room_id: str) -> ResponseReturnValue:
    with database().read() as connection:
        visit = Visit.to(connection, room_id)
        response = None if visit.glance.due else visit.show()
    if response is None:
        return _tend(room_id)
    if visit.student and time.time() - visit.student.seen_at >= NOTE_PRESENCE_EVERY:
        with database().write() as connection:
            _note_presence(connection, visit.student)
    return response


@blueprint.post("/class/<token:room_id>")
def act(room_id: str) -> ResponseReturnValue:
    with database().write(f"{room_id} {device_id()}", shared=room_id) as connection:
        visit = Visit.to(connection, room_id)
        if visit.objection or visit.student is None:
            return visit.show(visit.objection)
        context = visit.context(request.form)
        rooms.change_student(connection, visit.student.id, seen_at=time.time(), acted_at=time.time())
        context["version"] = visit.version
    part = context["part"]
    refused = bool(part.get("error") or part.get("entry", Entry()).error)
    if from_htmx() or refused or "draft" in request.form:
        return _render(context, refused)
    if "screen" in part and part["screen"].note:
        announce(part["screen"].note)
    return redirect(url_for("student.page", room_id=room_id), 303)


def _note_presence(connection: Connection, student: Student) -> None:
    """Someone just back, as everyone is after a restart, has not been stuck."""
    times = dict.fromkeys(("seen_at", "acted_at") if student.away else ("seen_at",), time.time())
    rooms.change_student(connection, student.id, **times)


def _tend(room_id: str) -> Response:
    with database().write(shared=room_id) as connection:
        if sitting := Visit.to(connection, room_id).open_sitting:
            KINDS[sitting.activity.kind].tend(sitting)
            _note_presence(connection, sitting.student)
    with database().read() as connection:
        return Visit.to(connection, room_id).show()


def _render(context: Context, refused: bool = False) -> Response:
    response = page_or_fragment("class/student.html", "class/student_live.html", refused, **context)
    if not from_htmx() and context["student"] is None:
        response.status_code = 403 if context["room"] else 404
    return response
