"""The Students tab: who is in the class, and importing a roster by way of a preview."""

from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.core.fields import InputError
from engine.core.messages import say, sentences
from server.classroom import control
from server.roster.importing import plan_import
from server.roster.matching import likely_doubles
from server.roster.reading import read_roster
from server.roster.sheet import LARGEST_MEGABYTES, LARGEST_ROSTER, TOO_LARGE, text_of, tidy
from server.storage.classrooms import change_classroom
from server.storage.database import database
from server.storage.students import students_of
from server.web.notices import announce

blueprint = Blueprint("roster", __name__)
LARGEST_FORM = 4 * LARGEST_ROSTER
"""Encoding a form can treble its text."""
DOUBLES_SHOWN = 10


@blueprint.url_value_preprocessor
def _allow_a_large_form(*_: Any) -> None:
    """This runs before the CSRF check, which reads the form."""
    request.max_content_length = LARGEST_FORM
    request.max_form_memory_size = LARGEST_FORM


@blueprint.errorhandler(413)
def _too_large(_: Exception) -> ResponseReturnValue:
    return render_template("error.html", title=say("That was too much to send"), advice=TOO_LARGE), 413


@blueprint.get("/teach/<token:key>/roster")
def page(key: str, text: str = "", complaint: str = "") -> str:
    with database().read() as connection:
        classroom = control.controlled_classroom(connection, key)
        everyone = students_of(connection, classroom.id)
    return render_template(
        "roster/students.html",
        classroom=classroom,
        students=sorted(everyone, key=lambda student: bool(student.removed)),
        in_class=sum(not student.removed for student in everyone),
        has_roster=any(student.on_roster for student in everyone),
        has_ids=any(student.school_id for student in everyone),
        doubles=likely_doubles(everyone)[:DOUBLES_SHOWN],
        text=text,
        complaint_text=complaint,
        megabytes=LARGEST_MEGABYTES,
    )


@blueprint.post("/teach/<token:key>/roster")
def send(key: str) -> ResponseReturnValue:
    text = tidy(request.form.get("roster", ""))
    try:
        if upload := request.files.get("file"):
            uploaded = tidy(text_of(upload.read()))
            if text.strip():
                raise InputError("roster", say("There is both text and a file. Empty the box to use the file."))
            text = uploaded
        return _confirm(key, text) if "confirmed" in request.form else _preview(key, text)
    except InputError as refusal:
        return page(key, text, refusal.message), 422


def _preview(key: str, text: str) -> str:
    with database().read() as connection:
        classroom = control.controlled_classroom(connection, key)
        everyone = students_of(connection, classroom.id)
    planned = plan_import(read_roster(text), classroom.id, everyone)
    if not planned.changes:
        line, why, _ = planned.doubts[0] if planned.doubts else (0, "", False)
        where = say("Line {line}: {doubt}", line=line, doubt=why) if why else ""
        raise InputError("roster", sentences(say("No student was found."), where))
    return render_template("roster/preview.html", classroom=classroom, planned=planned, text=text)


def _confirm(key: str, text: str) -> ResponseReturnValue:
    """It is planned afresh, since students may have joined after the preview."""
    roster = read_roster(text)
    with control.controlling(key) as (connection, classroom):
        plan_import(roster, classroom.id, students_of(connection, classroom.id)).carry_out(connection)
        change_classroom(connection, classroom)
    announce(say("The roster is saved. Students take their seats with their seat cards."))
    return redirect(url_for("roster.page", key=key), 303)
