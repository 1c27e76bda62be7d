"""The teacher asks a question of their own, screens the reasons, and types in a show of hands."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from engine.core.fields import Field, InputError, read_fields
from engine.core.messages import say
from engine.teaching.own_question import OwnQuestion, QuestionKind
from engine.teaching.plans import ActivityType
from server.classroom import control
from server.classroom.activities import RUNNERS, hands
from server.classroom.activities.question import options_for
from server.classroom.overview import ActivityView
from server.classroom.teacher import control_page
from server.storage.activities import Activity, Phase, find_activity, record_hands
from server.storage.classrooms import Classroom, change_classroom
from server.storage.database import database
from server.storage.replies import replies_to, set_approval
from server.web.languages import language
from server.web.pages import from_htmx

blueprint = Blueprint("asking", __name__, url_prefix="/teach/<token:key>")


@blueprint.route("/question", methods=["GET", "POST"])
def question(key: str) -> ResponseReturnValue:
    error = None
    if request.method == "POST":
        try:
            options = options_for(OwnQuestion.read(request.form, language=language()))
            with control.controlling(key) as (connection, classroom):
                control.launch(connection, classroom, RUNNERS[ActivityType.QUESTION], None, options, request.form)
        except InputError as refusal:
            if from_htmx():
                raise
            error = refusal
        else:
            return _back_to_class(key)
    with database().read() as connection:
        classroom = control.controlled_classroom(connection, key)
        present = find_activity(connection, classroom.activity_id)
    kind = request.values.get("question_kind", "")
    page = render_template(
        "class/question.html",
        classroom=classroom,
        kind=kind if kind in tuple(QuestionKind) else QuestionKind.NUMBER,
        typed=request.form,
        error=error,
        after=present.number if present else 0,
        replaces=present is not None and present.phase != Phase.ENDED,
    )
    return page, 422 if error else 200


@blueprint.post("/reasons/<token:activity_id>")
def screen_reason(key: str, activity_id: str) -> ResponseReturnValue:
    """A button names the words that the teacher read. If those have changed since, it does nothing."""
    approved = "approve" in request.form
    mark = request.form.get("approve" if approved else "withdraw")
    with control.controlling(key) as (connection, classroom):
        for reply in replies_to(connection, _activity_of(connection, classroom, activity_id).id):
            if reply.mark == mark:
                set_approval(connection, reply, approved)
        change_classroom(connection, classroom)
    if activity_id != classroom.activity_id and not from_htmx():
        return redirect(url_for("teach.activity_page", key=key, activity_id=activity_id), 303)
    return _back_to_class(key)


@blueprint.route("/hands/<token:activity_id>", methods=["GET", "POST"])
def show_of_hands(key: str, activity_id: str) -> ResponseReturnValue:
    """It is a page of its own, so that no update of the live page can wipe what is being typed."""
    with database().read() as connection:
        classroom = control.controlled_classroom(connection, key)
        view = ActivityView(_activity_of(connection, classroom, activity_id))
    activity = view.activity
    form = view.runner.hands_form(activity) or abort(404)
    latest = activity.ballot + 1
    vote = read_fields([Field("vote", say("The vote"), 1, latest)], request.values).get("vote", latest)
    error = None
    if request.method == "POST":
        try:
            counted = hands.read_hands(view.runner, activity, form, request.form)
        except InputError as refusal:
            error = refusal
        else:
            with control.controlling(key) as (connection, classroom):
                record_hands(connection, _activity_of(connection, classroom, activity_id), vote - 1, counted)
                change_classroom(connection, classroom)
            return _back_to_class(key)
    page = render_template(
        "class/hands.html",
        classroom=classroom,
        view=view,
        fields=hands.count_fields(form).values(),
        example=form.example,
        vote=vote,
        votes=range(1, latest + 1),
        typed=request.form if error else hands.as_typed(form, activity.hands(vote - 1)),
        error=error,
    )
    return page, 422 if error else 200


def _activity_of(connection: Connection, classroom: Classroom, activity_id: str) -> Activity:
    activity = find_activity(connection, activity_id)
    return activity if activity and activity.classroom_id == classroom.id else abort(404)


def _back_to_class(key: str) -> ResponseReturnValue:
    return control_page(key) if from_htmx() else redirect(url_for("teach.control_page", key=key), 303)
