"""What every way of making a class shares: a new one, a copy or a rehearsal."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import request
from sqlalchemy import Connection

from engine.core.messages import say
from server.classroom.control import NEW_CODE, open_classroom
from server.classroom.plan import ready_plan
from server.storage import classrooms
from server.storage.classrooms import Classroom
from server.storage.database import database
from server.storage.homework import copy_homework
from server.web import limits
from server.web.security import device_id

OWN_CLASSES = limits.Rate("own classes", burst=30, seconds=60)
SHARED_CLASSES = limits.Rate("shared classes", burst=200, seconds=10)


@contextmanager
def opening() -> Iterator[Connection]:
    """A transaction in which this browser may open a class."""
    counted = ((OWN_CLASSES, device_id()), (SHARED_CLASSES, limits.address()))
    for rate, who in counted:
        limits.refuse_if_spent(rate, who, say("That is a lot of new classes"))
    with database().write(NEW_CODE) as connection:
        yield connection
    for rate, who in counted:
        limits.spend(rate, who)


def just_opened(connection: Connection) -> Classroom | None:
    """The form says how many classes it knew of, so a double click opens one."""
    opened = classrooms.classes_taught_by(connection, device_id())
    if not opened or request.form.get("known") != str(len(opened) - 1):
        return None
    newest = opened[0]
    return newest if newest.device == device_id() and newest.used_at == newest.opened_at else None


def open_copy(connection: Connection, original: Classroom, **details: Any) -> Classroom:
    """A class of this browser's with all that the teacher made of the original, and nothing of its students'."""
    copy = open_classroom(
        connection,
        device_id(),
        name=original.name,
        plan=original.plan,
        address=original.address,
        hide_names=original.hide_names,
        leaderboard=original.leaderboard,
        language=original.language,
        currency=original.currency,
        **details,
    )
    copy_homework(connection, original.id, copy.id)
    return copy


def load_posted_plan(connection: Connection, classroom: Classroom) -> None:
    if ready_plan(request.form.get("plan", "")):
        classrooms.change_classroom(connection, classroom, plan=request.form["plan"])
