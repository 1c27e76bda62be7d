"""The tab that looks after a class from term to term: naming it, keeping it and copying it."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.core.fields import InputError
from engine.core.messages import say, say_count
from server.classroom import control
from server.classroom.names import read_name
from server.classroom.opening import open_copy, opening
from server.storage import classrooms
from server.storage.database import database
from server.web.links import public_url
from server.web.notices import announce
from server.web.security import device_id, keyed_hash, new_id

blueprint = Blueprint("class_tab", __name__, url_prefix="/teach/<token:key>")


@blueprint.get("/class")
def page(key: str) -> str:
    return _page(key)


@blueprint.post("/class")
def rename(key: str) -> ResponseReturnValue:
    try:
        name = read_name(request.form.get("name", ""))
    except InputError as refusal:
        return _page(key, refusal.message), 422
    with control.controlling(key) as (connection, classroom):
        classrooms.change_classroom(connection, classroom, name=name)
    return _to_page(key)


@blueprint.post("/keep")
def keep(key: str) -> ResponseReturnValue:
    with control.controlling(key) as (connection, classroom):
        kept = classrooms.change_classroom(connection, classroom)
    announce(
        say_count(
            "{name} is kept for {count} more day.",
            "{name} is kept for {count} more days.",
            kept.days_left,
            name=kept.title,
        )
    )
    return _to_page(key)


@blueprint.post("/copy")
def copy(key: str) -> ResponseReturnValue:
    """The form's `once` decides the copy's id, so a double click makes one."""
    copy_id = keyed_hash(f"copy {key} {device_id()} {request.form.get('once') or new_id()}")[:22]
    with opening() as connection:
        original = control.controlled_classroom(connection, key)
        made = classrooms.find_classroom(connection, "id", copy_id) or open_copy(connection, original, id=copy_id)
    announce(say("This is the copy. It has a new code and no students. You may want to give it a new name."))
    return _to_page(made.key)


def _page(key: str, complaint: str = "") -> str:
    with database().read() as connection:
        classroom = control.controlled_classroom(connection, key)
    return render_template(
        "class/class_tab.html",
        classroom=classroom,
        once=new_id(),
        link=public_url("teach.control_page", key=key),
        name=request.form.get("name", "")[:200] if complaint else classroom.name,
        name_complaint=complaint,
    )


def _to_page(key: str) -> ResponseReturnValue:
    return redirect(url_for("class_tab.page", key=key), 303)
