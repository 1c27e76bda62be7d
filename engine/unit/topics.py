"""The index: where each of the terms that exams use is taught."""

from typing import NamedTuple

from ..teaching.plans import LessonPlan
from . import UNIT


class Topic(NamedTuple):
    """`lesson` and `step` count from 1."""

    term: str
    plan: str
    lesson: int
    step: int


def topics() -> list[Topic]:
    return [
        Topic(term, key, lesson, _step_that_names(term, plan()))
        for lesson, (key, plan) in enumerate(UNIT.items(), 1)
        for term in plan().topics
    ]


def _step_that_names(term: str, plan: LessonPlan) -> int:
    """A message is its English, so the step is the same in every language."""
    return next(place for place, step in enumerate(plan.steps, 1) if term.casefold() in step.notes.casefold())
