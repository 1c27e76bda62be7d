"""The editor: a plan's list of steps, and a small page for each part of it.

Every form names the step that it means, so it does the same whatever another tab has done meanwhile.
"""

import secrets
from itertools import zip_longest

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.core.fields import Field, InputError, read_fields
from engine.core.messages import say
from engine.games import GAMES
from engine.teaching.own_question import QuestionKind
from engine.teaching.plan_draft import Draft, Entry, Item
from engine.teaching.plan_text import MINUTES, MOST_LINES
from engine.teaching.plans import ActivityType, LessonPlan, PlanHomework, PlanStep
from server.classroom import control
from server.classroom.activities import RUNNERS
from server.classroom.plan import PlanView
from server.plans import homework, library
from server.plans.saving import cover_version, item_version, save, save_item, with_cover
from server.plans.step_form import StepForm, game_field
from server.storage import plans
from server.storage.classrooms import Classroom
from server.storage.database import database
from server.web.pages import from_htmx
from server.web.security import new_id

blueprint = Blueprint("plan_editor", __name__, url_prefix="/teach/<token:key>/plans/<token:plan_key>")
LARGEST_ID = 2**31 - 1
ENTRIES = [Field(name, say("The step of the plan"), 1, LARGEST_ID) for name in ("remove", "restore", "move", "before")]


@blueprint.get("")
def steps(key: str, plan_key: str) -> str:
    classroom, view = _open(key, plan_key)
    return render_template(
        "plans/editor.html",
        classroom=classroom,
        view=view,
        runners=RUNNERS,
        new_entry=1000 + secrets.randbelow(LARGEST_ID - 1000),
        occasion=new_id(),
    )


@blueprint.post("")
def rearrange(key: str, plan_key: str) -> ResponseReturnValue:
    wanted = read_fields(ENTRIES, request.form)
    if "remove" in wanted:
        library.edit(key, plan_key, lambda draft: draft.removing(wanted["remove"]))
    elif "restore" in wanted:
        library.edit(key, plan_key, lambda draft: draft.restoring(wanted["restore"]))
    elif "move" in wanted and "before" in wanted:
        library.edit(key, plan_key, lambda draft: draft.moving(wanted["move"], wanted["before"]))
    return _to_steps(key, plan_key)


@blueprint.post("/removal")
def removal(key: str, plan_key: str) -> ResponseReturnValue:
    """Removes the whole plan, or puts it back."""
    with database().write(plan_key) as connection:
        if not library.is_own(connection, control.controlled_classroom(connection, key), plan_key):
            raise library.no_such_plan()
        plans.change_plan(connection, plan_key, removed=request.form.get("removed") == "on")
    return redirect(url_for("plans.tab", key=key), 303)


@blueprint.route("/step/<number:entry_id>", methods=["GET", "POST"])
def step(key: str, plan_key: str, entry_id: int) -> ResponseReturnValue:
    """For a new step, the address has its `type`: an ActivityType or a QuestionKind."""
    classroom, view = _open(key, plan_key)
    entry = _entry(view.draft, entry_id, PlanStep)
    form = StepForm.of(entry.item) if entry and isinstance(entry.item, PlanStep) else _blank_step(view.plan)
    error = None
    if request.method == "POST":
        form = StepForm(form.activity, request.form)
        if form.has_game and (from_htmx() or request.form.get("fields_for") != form.game):
            form = form.in_game(form.game)
            error = None if from_htmx() else InputError("game", say("Check this game's settings, then save."))
        elif not (error := save_item(key, plan_key, entry_id, form.read)):
            return _to_steps(key, plan_key, f"edit-{entry_id}")
    context = {"form": form, "minutes": MINUTES, "game_field": game_field(), "entry": entry}
    return _form_page("plans/step.html", classroom, view, item_version(entry), error, **context)


@blueprint.route("/homework/<number:entry_id>", methods=["GET", "POST"])
def task(key: str, plan_key: str, entry_id: int) -> ResponseReturnValue:
    classroom, view = _open(key, plan_key)
    entry = _entry(view.draft, entry_id, PlanHomework)
    before = entry.item if entry and isinstance(entry.item, PlanHomework) else None
    typed = {"game": view.plan.game}
    if before:
        typed = {**before.form, "title": before.title, "notes": before.notes, "game": homework.game_of(before)}
    error = None
    if request.method == "POST":
        typed = request.form
        if not (error := save_item(key, plan_key, entry_id, lambda: homework.read_homework(typed, before))):
            return _to_steps(key, plan_key, f"edit-{entry_id}")
    context = {"typed": typed, "kind_field": homework.KIND, "game_field": game_field(), "entry": entry}
    return _form_page("plans/homework.html", classroom, view, item_version(entry), error, **context)


@blueprint.route("/cover", methods=["GET", "POST"])
def cover(key: str, plan_key: str) -> ResponseReturnValue:
    """The title, aims, topics and wrong ideas."""
    classroom, view = _open(key, plan_key)
    plan = view.draft.cover
    typed = {"title": plan.title, "aims": "\n".join(plan.aims), "topics": "\n".join(plan.topics)}
    ideas = [*plan.misconceptions.items(), ("", "")][:MOST_LINES]
    error = None
    if request.method == "POST":
        typed = request.form
        ideas = list(zip_longest(request.form.getlist("idea"), request.form.getlist("answer"), fillvalue=""))
        if not (error := save(key, plan_key, lambda draft: with_cover(draft, ideas))):
            return _to_steps(key, plan_key)
    version = cover_version(plan)
    return _form_page("plans/cover.html", classroom, view, version, error, typed=typed, ideas=ideas[:MOST_LINES])


def _form_page(
    template: str, classroom: Classroom, view: PlanView, version: str, error: InputError | None, **context: object
) -> ResponseReturnValue:
    """A form that is sent back keeps its version, until its sender has been told of the newer one."""
    told = error is not None and error.field == "was"
    was = version if told else request.form.get("was", version)
    page = render_template(template, classroom=classroom, view=view, was=was, error=error, **context)
    return page, 422 if error else 200


def _open(key: str, plan_key: str) -> tuple[Classroom, PlanView]:
    with database().read() as connection:
        classroom = control.controlled_classroom(connection, key)
        return classroom, library.own_plan(connection, classroom, plan_key)


def _entry(draft: Draft, entry_id: int, kind: type[Item]) -> Entry | None:
    """None for one that is yet to be added."""
    entry = draft.find(entry_id)
    if not 0 < entry_id <= LARGEST_ID or (entry and not isinstance(entry.item, kind)):
        abort(404)
    return entry


def _blank_step(plan: LessonPlan) -> StepForm:
    wanted = request.args.get("type", "")
    game = next((step.game for step in reversed(plan.steps) if step.game), plan.game) or next(iter(GAMES))
    if wanted in tuple(QuestionKind):
        return StepForm.blank(ActivityType.QUESTION, game, wanted)
    return StepForm.blank(ActivityType(wanted), game, QuestionKind.NUMBER) if wanted in RUNNERS else abort(404)


def _to_steps(key: str, plan_key: str, anchor: str | None = None) -> ResponseReturnValue:
    return redirect(url_for("plan_editor.steps", key=key, plan_key=plan_key, _anchor=anchor), 303)
