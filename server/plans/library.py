"""A teacher's own plans, reached through any of their classes."""

from collections.abc import Callable

from sqlalchemy import Connection

from engine.core.messages import say
from engine.teaching.plan_draft import Draft
from engine.teaching.plans import LessonPlan
from server.classroom import control
from server.classroom.plan import PlanView, find_plan, ready_plan
from server.plans.starting import check_size
from server.storage import plans
from server.storage.classrooms import Classroom
from server.storage.database import database
from server.web import limits
from server.web.errors import RefusalError
from server.web.security import keyed_hash

NEW_PLANS = limits.Rate("new plans", burst=2000, seconds=60)
MOST_PLANS = 60


def usable_plan(connection: Connection, classroom: Classroom, plan_key: str) -> PlanView:
    """A ready plan, or one of this teacher's."""
    allowed = ready_plan(plan_key) or plan_key == classroom.plan or is_own(connection, classroom, plan_key)
    reached = classroom.plan_step if plan_key == classroom.plan else 0
    view = find_plan(connection, plan_key, reached) if allowed else None
    if view is None:
        raise no_such_plan()
    return view


def own_plan(connection: Connection, classroom: Classroom, plan_key: str) -> PlanView:
    if not is_own(connection, classroom, plan_key):
        raise no_such_plan()
    return usable_plan(connection, classroom, plan_key)


def is_own(connection: Connection, classroom: Classroom, plan_key: str) -> bool:
    return any(own.id == plan_key for own in plans.plans_of(connection, classroom.device))


def no_such_plan() -> RefusalError:
    return RefusalError(404, say("There is no such plan"), say("If it was removed, put it back on the Plan tab."))


def add_plan(connection: Connection, classroom: Classroom, plan: LessonPlan, occasion: str) -> str:
    """Returns its key. The same plan is added only once on one `occasion`, so a double click adds one."""
    draft = Draft.of(plan).to_json()
    plan_key = keyed_hash(f"plan {classroom.device} {occasion!a} {draft}")[:22]
    plans.delete_expired_plans(connection)
    held = plans.plans_of(connection, classroom.device)
    if any(own.id == plan_key for own in held):
        plans.change_plan(connection, plan_key, removed=False)
        return plan_key
    if sum(not own.removed for own in held) >= MOST_PLANS:
        title = say("You can keep up to {most} plans", most=MOST_PLANS)
        raise RefusalError(409, title, say("Save one to a file, and remove it."))
    limits.take(NEW_PLANS, limits.address(), say("That is a lot of new plans"))
    plans.insert_plan(connection, plan_key, classroom.device, plan.title, draft)
    return plan_key


def edit(key: str, plan_key: str, change: Callable[[Draft], Draft]) -> None:
    """`change` is given the plan as it is now, whatever another tab has done to it. Raises InputError."""
    with database().write(plan_key) as connection:
        classroom = control.controlled_classroom(connection, key)
        draft = change(own_plan(connection, classroom, plan_key).draft)
        check_size(draft.plan)
        plans.change_plan(connection, plan_key, title=draft.cover.title, draft=draft.to_json())
