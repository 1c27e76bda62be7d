"""The Plan tab, a plan on paper or in a file, and starting its steps."""

from dataclasses import replace

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.core.fields import InputError
from engine.core.messages import say
from engine.teaching.plan_draft import Draft
from engine.teaching.plan_file import plan_record, read_plan
from engine.teaching.plan_text import LONGEST_TITLE
from engine.teaching.plans import LessonPlan
from server.classroom import control, teacher
from server.classroom.names import alphabetical
from server.classroom.plan import PlanView, find_plan, ready_keys, ready_plan
from server.plans import library
from server.plans.homework import homework_url
from server.plans.paper import Paper
from server.plans.starting import launch_of
from server.storage import plans
from server.storage.classrooms import change_classroom
from server.storage.database import database
from server.web.errors import RefusalError
from server.web.languages import shown
from server.web.pages import from_htmx
from server.web.security import new_id

blueprint = Blueprint("plans", __name__, url_prefix="/teach")
blueprint.add_app_template_global(homework_url)


@blueprint.get("/plan/<name>")
def ready(name: str) -> str:
    plan = ready_plan(name) or abort(404)
    return render_template("plans/paper.html", paper=Paper(PlanView(name, Draft.of(plan))), classroom=None)


@blueprint.get("/<token:key>/plan")
def tab(key: str, error: InputError | None = None) -> str:
    with database().read() as connection:
        classroom = control.controlled_classroom(connection, key)
        own = sorted(plans.plans_of(connection, classroom.device), key=lambda plan: alphabetical(plan.title))
        in_use = find_plan(connection, classroom.plan, classroom.plan_step)
        ready_plans = [find_plan(connection, name) for name in ready_keys()]
    return render_template(
        "plans/tab.html", classroom=classroom, in_use=in_use, own=own, ready=ready_plans, occasion=new_id(), error=error
    )


@blueprint.post("/<token:key>/plan")
def choose(key: str) -> ResponseReturnValue:
    """Puts a plan to use from its first step, or none."""
    chosen = request.form.get("plan", "")
    with control.controlling(key) as (connection, classroom):
        if chosen != "none":
            library.usable_plan(connection, classroom, chosen)
            plans.change_plan(connection, chosen)
        change_classroom(connection, classroom, plan=chosen, plan_step=0)
    return redirect(url_for("plans.tab" if chosen == "none" else "teach.control_page", key=key), 303)


@blueprint.post("/<token:key>/plan/copy")
def copy(key: str) -> ResponseReturnValue:
    """With no `source`, it begins an empty plan. A class that was using a ready plan goes on in the copy."""
    source = request.form.get("source", "")
    with control.controlling(key) as (connection, classroom):
        view = library.usable_plan(connection, classroom, source) if source else None
        plan = _copy_of(view.plan) if view else LessonPlan(shown(say("A new plan")), (), (), {})
        plan_key = library.add_plan(connection, classroom, plan, request.form.get("occasion", ""))
        if view and view.is_ready and classroom.plan == source:
            change_classroom(connection, classroom, plan=plan_key)
    return redirect(url_for("plan_editor.steps", key=key, plan_key=plan_key), 303)


@blueprint.post("/<token:key>/plan/start")
def start(key: str) -> ResponseReturnValue:
    """The step is started as it stands now, in no language."""
    with control.controlling(key) as (connection, classroom):
        view = find_plan(connection, classroom.plan) if request.form.get("in_plan") == classroom.plan else None
        steps = {str(one.id): one for one in view.steps} if view else {}
        wanted = steps.get(request.form.get("plan_step", ""))
        if wanted is None:
            raise RefusalError(409, say("The plan has changed"), say("Reload the page, and try again."))
        control.launch(connection, classroom, *launch_of(wanted.step), {"after": request.form.get("after", "")})
        change_classroom(connection, classroom, plan_step=wanted.id)
    return teacher.control_page(key) if from_htmx() else redirect(url_for("teach.control_page", key=key), 303)


@blueprint.get("/<token:key>/plan/paper/<plan_key>")
def paper(key: str, plan_key: str) -> str:
    with database().read() as connection:
        classroom = control.controlled_classroom(connection, key)
        view = library.usable_plan(connection, classroom, plan_key)
    return render_template("plans/paper.html", paper=Paper(view), classroom=classroom, occasion=new_id())


def _copy_of(plan: LessonPlan) -> LessonPlan:
    """In the copier's language."""
    title = shown(say("{title} (copy)", title=plan.title))[:LONGEST_TITLE]
    return read_plan(plan_record(replace(plan, title=title), shown))
