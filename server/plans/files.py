"""Saving a plan to a file, and loading a colleague's."""

import re
from io import BytesIO
from typing import Any

from flask import Blueprint, Response, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from engine.core.fields import InputError
from engine.core.messages import say
from engine.teaching.plan_file import LARGEST_FILE, TOO_LARGE, read_file, write_file
from engine.teaching.plans import LessonPlan
from server.classroom import control
from server.plans import library
from server.plans.routes import tab
from server.plans.starting import check_plan
from server.storage.database import database
from server.web.languages import shown
from server.web.notices import announce
from server.web.security import LARGEST_REQUEST

blueprint = Blueprint("plan_files", __name__, url_prefix="/teach/<token:key>/plan/file")
LONGEST_NAME = 50


@blueprint.url_value_preprocessor
def _allow_a_file(*_: Any) -> None:
    """This runs before the CSRF check, which reads the form."""
    request.max_content_length = LARGEST_FILE + LARGEST_REQUEST


@blueprint.errorhandler(413)
def _too_large(_: Exception) -> ResponseReturnValue:
    return render_template("error.html", title=say("That file was not loaded."), advice=TOO_LARGE), 413


@blueprint.get("/<plan_key>")
def save(key: str, plan_key: str) -> Response:
    with database().read() as connection:
        plan = library.usable_plan(connection, control.controlled_classroom(connection, key), plan_key).plan
    name = "-".join(["plan", *re.findall(r"\w+", shown(plan.title))])[:LONGEST_NAME] + ".json"
    return send_file(BytesIO(write_file(plan, shown)), "application/json", as_attachment=True, download_name=name)


@blueprint.post("")
def load(key: str) -> ResponseReturnValue:
    with database().read() as connection:
        control.controlled_classroom(connection, key)
    try:
        plan = _uploaded_plan()
    except InputError as error:
        return tab(key, error), 422
    with control.controlling(key) as (connection, classroom):
        plan_key = library.add_plan(connection, classroom, plan, request.form.get("occasion", ""))
    announce(say("The plan is loaded, and is now one of yours."))
    return redirect(url_for("plan_editor.steps", key=key, plan_key=plan_key), 303)


def _uploaded_plan() -> LessonPlan:
    upload = request.files.get("file")
    if not upload:
        raise InputError("file", say("Choose a file first."))
    written = read_file(upload.read())
    plan = written.about(written.game)
    check_plan(plan)
    return plan
