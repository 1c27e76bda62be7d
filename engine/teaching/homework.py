"""What can be set as homework, and what is remembered of each answer."""

from enum import StrEnum
from typing import NamedTuple

from ..core.messages import say


class TaskKind(StrEnum):
    TEST = "test"
    LESSON = "lesson"
    ROUNDS = "rounds"
    RUN = "run"
    QUESTIONS = "questions"

    @property
    def label(self) -> str:
        return _LABELS[self]

    @property
    def is_common(self) -> bool:
        """Whether everyone faces the same questions."""
        return self not in (TaskKind.ROUNDS, TaskKind.RUN)

    @property
    def can_be_scored(self) -> bool:
        """Whether a count of right answers is a fair mark. A lesson is for making mistakes in."""
        return self.is_common and self is not TaskKind.LESSON

    @property
    def can_be_held(self) -> bool:
        """A lesson builds on each answer, and a run's lives give its verdicts away."""
        return self not in (TaskKind.LESSON, TaskKind.RUN)


class Marking(StrEnum):
    COMPLETION = "completion"
    RIGHT_ANSWERS = "right"


class FirstAnswer(NamedTuple):
    """`text` is an action, an option's key, or what was typed. For a round it is the moves, with spaces between.

    `right` is None where no answer is wrong. A round is right if every call in it was best.
    A lesson's step is not `settled` until it has been got right, or its answer `shown`.
    """

    text: str
    right: bool | None
    hinted: bool = False
    shown: bool = False
    settled: bool = True


_LABELS = {
    TaskKind.TEST: say("A test"),
    TaskKind.LESSON: say("Lesson steps"),
    TaskKind.ROUNDS: say("Some rounds"),
    TaskKind.RUN: say("A run"),
    TaskKind.QUESTIONS: say("Questions"),
}
