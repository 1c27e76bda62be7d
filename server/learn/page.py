"""What the page of one step shows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from engine.assembly import AnyGame
from engine.core.fields import InputError
from engine.core.setup import Setup
from engine.teaching.lesson import Choice, Number, Puzzle, Reply, Step
from server.learn.place import Place
from server.web.cast import cast_of
from server.web.languages import shown

LONGEST_SHORT_LABEL = 8


@cache
def puzzle_of(kind: type[AnyGame], step: Step) -> Puzzle:
    return step.pose(kind.from_rules({}))


@dataclass(frozen=True)
class Attempt:
    """What the learner sent, and what came of it. `shown` means that they asked for the answer."""

    text: str = ""
    reply: Reply | None = None
    error: str = ""
    shown: bool = False

    @staticmethod
    def read(question: Choice | Number, form: Mapping[str, str]) -> "Attempt":
        """An answer that cannot be read has an `error` in place of a `reply`."""
        asked = "show" in form
        text = question.answer if asked else form.get("answer", "")
        try:
            return Attempt(text, question.reply(text), shown=asked)
        except InputError as error:
            return Attempt(text, error=error.message)

    @property
    def settled(self) -> bool:
        return bool(self.reply and self.reply.right)


@dataclass(frozen=True)
class StepPage:
    """One step of `lesson`, as it stands for one learner. Steps that a teacher set lead to a `homework_url`."""

    lesson: Sequence[Step]
    step: Step
    puzzle: Puzzle
    place: Place
    attempt: Attempt
    url_of: Callable[[Step], str]
    homework_url: str = ""

    @property
    def number(self) -> int:
        return self.lesson.index(self.step) + 1

    @property
    def following(self) -> Step | None:
        return self.lesson[self.number] if self.number < len(self.lesson) else None

    @property
    def steps_left(self) -> int:
        return len(self.lesson) - len(self.place.done)

    @property
    def first_skipped(self) -> Step | None:
        return next((step for step in self.lesson if step.slug not in self.place.done), None)

    @property
    def opinion(self) -> bool:
        """An opinion cannot be wrong, and may be given again and again."""
        return isinstance(self.puzzle.question, Number) and self.puzzle.question.opinion

    @property
    def recalled(self) -> str:
        """The learner's guess beside the answer, if they made one and this step has the answer to it."""
        recall = self.puzzle.insight.recall
        return recall(self.place.guess) if recall and self.place.guess is not None else ""

    @property
    def offers_answer(self) -> bool:
        """Only once the learner has had a try."""
        tried = self.attempt.reply or self.attempt.error or self.step.slug in self.place.done
        return bool(tried) and not self.opinion

    @property
    def buttons(self) -> dict[str, str]:
        """The label for each key. A question that is answered by typing has none."""
        return self.puzzle.question.labels if isinstance(self.puzzle.question, Choice) else {}

    @property
    def wordy(self) -> bool:
        """Long labels take a row each."""
        return any(len(shown(label)) > LONGEST_SHORT_LABEL for label in self.buttons.values())

    @property
    def staging(self) -> dict[str, Any]:
        """The arguments of the game's stage macro, if the step has a stage."""
        stage = self.puzzle.stage
        if stage is None:
            return {}
        view = stage.game.view_at(stage.position, 0) if stage.position else None
        return {"game": stage.game, "view": view, "cast": cast_of(Setup(stage.game, stage.opponents))}
