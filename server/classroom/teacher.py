"""The teacher's pages: opening a class, its control page, and starting activities."""

from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.assembly import AnyGame
from engine.core.fields import Field, FieldKind, InputError, read_fields
from engine.core.messages import say
from engine.games import GAMES
from engine.teaching.plans import ActivityType
from engine.unit import UNIT
from server.classroom import control
from server.classroom.activities import GAME_RUNNERS
from server.classroom.audience import Audience
from server.classroom.live import class_is_gone
from server.classroom.opening import just_opened, load_posted_plan, opening
from server.classroom.overview import report_on
from server.classroom.teacher_link import private_link
from server.classroom.teacher_views import control_page_of, games_with_plans, start_form
from server.classroom.whole_class import live_reply
from server.storage import classrooms
from server.storage.activities import find_activity
from server.storage.classrooms import Slide
from server.storage.daily_backups import backup_notice
from server.storage.database import database
from server.storage.erasing import erase
from server.storage.students import students_of
from server.web.links import public_roots
from server.web.notices import announce
from server.web.pages import from_htmx, nearest_setup
from server.web.security import device_id
from server.web.writes import needs_no_space

blueprint = Blueprint("teach", __name__, url_prefix="/teach")
SWITCHES = [
    Field(name, say("A switch"), kind=FieldKind.CHOICE, choices=("on", "off"))
    for name in ("locked", "hide_names", "leaderboard", "ended")
]


@blueprint.get("")
def welcome() -> str:
    with database().read() as connection:
        opened = classrooms.classes_taught_by(connection, device_id())
        link = private_link(connection)
    return render_template(
        "class/teach.html",
        opened=opened,
        link=link,
        reachable=bool(public_roots()),
        runners=GAME_RUNNERS.values(),
        known=len(opened),
        games_with_plans=games_with_plans(),
    )


@blueprint.post("")
def open_class() -> ResponseReturnValue:
    control.delete_expired(database())
    with opening() as connection:
        classroom = just_opened(connection) or control.open_classroom(connection, device_id())
        load_posted_plan(connection, classroom)
    return _to_control_page(classroom.key)


@blueprint.get("/<token:key>")
def control_page(key: str) -> ResponseReturnValue:
    with database().read() as connection:
        classroom = classrooms.find_classroom(connection, "key", key)
        if classroom is None:
            return class_is_gone()

        def draw(version: str, template: str = "class/control_live.html") -> str:
            return render_template(template, version=version, page=control_page_of(connection, classroom))

        return live_reply(connection, classroom, device_id(), draw) if from_htmx() else draw("", "class/control.html")


@blueprint.get("/<token:key>/activity/<token:activity_id>")
def activity_page(key: str, activity_id: str) -> str:
    """Any activity's results, for the teacher alone. The class's screens stay as they are."""
    with database().read() as connection:
        classroom = control.controlled_classroom(connection, key)
        activity = find_activity(connection, activity_id)
        if activity is None or activity.classroom_id != classroom.id:
            abort(404)
        everyone = students_of(connection, classroom.id)
        report = report_on(connection, classroom, activity, everyone, Audience.TEACHER)
    return render_template("class/activity.html", classroom=classroom, report=report)


@blueprint.post("/<token:key>")
def command(key: str) -> ResponseReturnValue:
    """Each button names the state that it wants, so a second click changes nothing."""
    if "command" in request.form:
        control.run_command(key, request.form["command"], request.form.get("at", ""))
    else:
        changes = _settings_posted()
        with control.controlling(key) as (connection, classroom):
            if changes.get("ended"):
                control.end_activity(connection, classroom)
            classrooms.change_classroom(connection, classroom, **changes)
        if request.form.get("tab") == "class":
            return redirect(url_for("class_tab.page", key=key), 303)
    return control_page(key) if from_htmx() else _to_control_page(key)


@blueprint.route("/<token:key>/start/<activity>/<game:kind>", methods=["GET", "POST"])
def start(key: str, activity: str, kind: type[AnyGame]) -> ResponseReturnValue:
    runner = GAME_RUNNERS[ActivityType(activity)] if activity in GAME_RUNNERS else abort(404)
    error = None
    if request.method == "POST":
        try:
            with control.controlling(key) as (connection, classroom):
                control.start(connection, classroom, runner, kind, request.form)
        except InputError as refusal:
            if from_htmx():
                raise
            error = refusal
        else:
            return control_page(key) if from_htmx() else _to_control_page(key)
    with database().read() as connection:
        classroom = control.controlled_classroom(connection, key)
        present = find_activity(connection, classroom.activity_id)
    setup = nearest_setup(kind, request.form) if error else runner.usual_setup(kind)
    form = start_form(runner, setup, present, request.form, error)
    page = render_template("class/start.html", classroom=classroom, form=form, typed=request.form, error=error)
    return page, 422 if error else 200


@blueprint.route("/<token:key>/delete", methods=["GET", "POST"])
@needs_no_space
def delete(key: str) -> ResponseReturnValue:
    if request.method != "POST":
        with database().read() as connection:
            classroom = control.controlled_classroom(connection, key)
        return render_template("class/delete.html", classroom=classroom, backup_notice=backup_notice(database()))
    with control.controlling(key) as (connection, classroom):
        classrooms.delete_classroom(connection, classroom.id)
    erase(database())
    announce(say("{name} is deleted.", name=classroom.title))
    return redirect(url_for("teach.welcome"), 303)


def _settings_posted() -> dict[str, Any]:
    """By field of Classroom. Raises InputError."""
    choices = [
        Field("slide", say("The slide"), kind=FieldKind.CHOICE, choices=tuple(Slide)),
        Field("plan", say("The plan"), kind=FieldKind.CHOICE, choices=("none", *UNIT, *GAMES)),
        Field("address", say("The address"), kind=FieldKind.CHOICE, choices=tuple(public_roots())),
    ]
    changes: dict[str, object] = {name: value == "on" for name, value in read_fields(SWITCHES, request.form).items()}
    changes |= read_fields([field for field in choices if field.choices], request.form)
    if "plan" in changes:
        changes["plan_step"] = 0
    return changes


def _to_control_page(key: str) -> ResponseReturnValue:
    return redirect(url_for("teach.control_page", key=key), 303)
