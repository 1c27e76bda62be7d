"""A lesson plan for a class, as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum


class ActivityType(StrEnum):
    """What a class can do together."""

    PLAY = "play"
    ASK = "ask"
    TABLES = "tables"
    TOURNAMENT = "tournament"


@dataclass(frozen=True)
class PlanStep:
    """`activity` is an ActivityType or its value, and `form` holds what a teacher would type to start it."""

    minutes: int
    title: str
    activity: str
    notes: str
    question: str
    form: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class LessonPlan:
    """`misconceptions` maps what students tend to say to the answer."""

    title: str
    aims: Sequence[str]
    steps: Sequence[PlanStep]
    misconceptions: Mapping[str, str]
