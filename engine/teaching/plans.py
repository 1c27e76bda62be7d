"""A lesson plan for a class, as plain data. A ready plan's words are messages, and a teacher's are plain text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from .own_question import OwnQuestion


class ActivityType(StrEnum):
    """What a class can do together."""

    PLAY = "play"
    ASK = "ask"
    TABLES = "tables"
    TOURNAMENT = "tournament"
    QUESTION = "question"
    LESSON = "lesson"
    LAB = "lab"
    NOTE = "note"


@dataclass(frozen=True)
class PlanStep:
    """`activity` is an ActivityType or its value, and `form` holds what a teacher would type to start it.

    `notes` are what to say, for the teacher alone. `question` is put to the class, and a note projects it.
    `game` is a game's key, where that is not the plan's. A step of the type QUESTION `asks` its question.
    `page` is a lesson step's slug, or what follows /lab/GAME/ in a lab view's address, whose query is `form`.
    """

    minutes: int
    title: str
    activity: str
    notes: str
    question: str
    form: Mapping[str, str] = field(default_factory=dict)
    game: str = ""
    page: str = ""
    asks: OwnQuestion | None = None


@dataclass(frozen=True)
class PlanHomework:
    """`form` and the questions that it `asks` fill in the form that sets homework. `notes` say what it is for.

    In `form`, a lesson's `steps` have commas between them.
    """

    title: str
    notes: str = ""
    form: Mapping[str, str] = field(default_factory=dict)
    asks: Sequence[OwnQuestion] = ()


@dataclass(frozen=True)
class LessonPlan:
    """`misconceptions` maps what students tend to say to the answer. `game` is the key of the main game."""

    title: str
    aims: Sequence[str]
    steps: Sequence[PlanStep]
    misconceptions: Mapping[str, str]
    game: str = ""
    topics: Sequence[str] = ()
    homework: Sequence[PlanHomework] = ()

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)

    def about(self, game: str) -> "LessonPlan":
        """With that main game, which every step that names no other now names."""
        return replace(self, game=game, steps=tuple(replace(step, game=step.game or game) for step in self.steps))
