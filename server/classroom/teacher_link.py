"""The one private link that brings all of a teacher's classes to another browser."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from engine.core.messages import say
from server.classroom.control import NEW_CODE
from server.storage import classrooms, teachers
from server.storage.database import database
from server.web.errors import RefusalError
from server.web.links import public_url
from server.web.notices import announce
from server.web.security import device_id

blueprint = Blueprint("teacher_link", __name__, url_prefix="/teach/all")


def private_link(connection: Connection) -> str:
    """Empty until the teacher asks for one."""
    key = teachers.list_key(connection, device_id())
    return public_url("teacher_link.follow", list_key=key) if key else ""


@blueprint.post("")
def make() -> ResponseReturnValue:
    with database().write(NEW_CODE) as connection:
        if classrooms.classes_taught_by(connection, device_id()):
            teachers.give_key(connection, device_id())
    return redirect(url_for("teach.welcome", link="shown"), 303)


@blueprint.route("/new", methods=["GET", "POST"])
def replace() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("class/replace_link.html")
    with database().write(NEW_CODE) as connection:
        if classrooms.classes_taught_by(connection, device_id()):
            teachers.take_back(connection, device_id())
            announce(
                say("You have a new private link. The old one no longer works, and only this browser has your classes.")
            )
    return redirect(url_for("teach.welcome", link="shown"), 303)


@blueprint.route("/<token:list_key>", methods=["GET", "POST"])
def follow(list_key: str) -> ResponseReturnValue:
    """Opening the link only asks, since a link that someone else sent would give them this browser's classes."""
    if request.method == "POST":
        with database().write(NEW_CODE) as connection:
            teachers.join_lists(connection, device_id(), _founder(connection, list_key))
    else:
        with database().read() as connection:
            founder = _founder(connection, list_key)
            if founder != teachers.founder_of(connection, device_id()):
                return render_template(
                    "class/follow_link.html",
                    there=classrooms.classes_taught_by(connection, founder),
                    here=classrooms.classes_taught_by(connection, device_id()),
                )
    return redirect(url_for("teach.welcome"), 303)


def _founder(connection: Connection, list_key: str) -> str:
    founder = teachers.linked_founder(connection, list_key)
    if founder is None:
        raise RefusalError(
            404,
            say("This private link does not work"),
            say("It may have been replaced. Copy it again from Teach, on a browser that has your classes."),
        )
    return founder
