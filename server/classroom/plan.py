"""Finding a plan by its key, and where a class has got to in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from sqlalchemy import Connection

from engine.core.messages import say
from engine.games import GAMES
from engine.teaching.plan_draft import Draft
from engine.teaching.plans import ActivityType, LessonPlan, PlanStep
from engine.unit import UNIT
from server.classroom.activities import RUNNERS
from server.storage.plans import stored_draft

_read_draft = lru_cache(maxsize=32)(Draft.from_json)


@dataclass(frozen=True)
class StepView:
    """`current` is the step last started, and `upcoming` the one after it. It begins `at` that minute."""

    id: int
    number: int
    at: int
    step: PlanStep
    current: bool
    upcoming: bool

    @property
    def type_title(self) -> str:
        return say("Question") if self.step.asks else RUNNERS[ActivityType(self.step.activity)].title


@dataclass(frozen=True)
class PlanView:
    """`reached` is the id of the step that the class last started, or 0."""

    key: str
    draft: Draft
    reached: int = 0

    @property
    def plan(self) -> LessonPlan:
        return self.draft.plan

    @property
    def is_ready(self) -> bool:
        return self.key in GAMES or self.in_unit

    @property
    def in_unit(self) -> bool:
        return self.key in UNIT

    @property
    def steps(self) -> Sequence[StepView]:
        upcoming = self.draft.step_after(self.reached)
        views: list[StepView] = []
        for number, (step_id, step) in enumerate(self.draft.steps.items(), 1):
            at = views[-1].at + views[-1].step.minutes if views else 0
            views.append(StepView(step_id, number, at, step, step_id == self.reached, step_id == upcoming))
        return views

    @property
    def finished(self) -> bool:
        """Whether no step is left to start."""
        return self.draft.step_after(self.reached) is None


def ready_keys() -> list[str]:
    """The unit's plans, and then each game's short one."""
    return [*UNIT, *(key for key in GAMES if ready_plan(key))]


def ready_plan(key: str) -> LessonPlan | None:
    if key in UNIT:
        return _unit_plan(key)
    plan = GAMES[key].from_rules({}).lesson_plan() if key in GAMES else None
    return plan and plan.about(key)


def find_plan(connection: Connection, key: str, reached: int = 0) -> PlanView | None:
    """A ready plan or a teacher's own."""
    if plan := ready_plan(key):
        return PlanView(key, Draft.of(plan), reached)
    stored = stored_draft(connection, key) if key else None
    return PlanView(key, _read_draft(stored), reached) if stored else None


@cache
def _unit_plan(key: str) -> LessonPlan:
    plan = UNIT[key]()
    return plan.about(plan.game)
