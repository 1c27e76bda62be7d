"""What a task asks, read from its JSON. A first answer's index is its item's place here."""

from typing import NamedTuple

from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.drill import Question
from engine.teaching.homework import TaskKind
from engine.teaching.lesson import Number, Puzzle, Step
from engine.teaching.own_question import OwnQuestion
from engine.teaching.problem_set import question_from_json
from server.learn.page import puzzle_of
from server.storage.homework import Task


class LessonItem(NamedTuple):
    step: Step
    puzzle: Puzzle

    @property
    def is_opinion(self) -> bool:
        return isinstance(self.puzzle.question, Number) and self.puzzle.question.opinion

    def guess_in(self, text: str) -> float | None:
        """The number in an answer, if this step asks for an opinion."""
        question = self.puzzle.question
        return question.read(text) if isinstance(question, Number) and question.opinion and text else None


def items_of(task: Task) -> list[Question] | list[LessonItem] | list[OwnQuestion]:
    """Rounds and runs have none, since each student has their own deals."""
    if task.kind is TaskKind.TEST:
        return [question_from_json(problem) for problem in task.details["problems"]]
    if task.kind is TaskKind.LESSON:
        return lesson_items(task)
    return own_questions(task)


def lesson_items(task: Task) -> list[LessonItem]:
    kind = GAMES[Setup.from_key(task.setup).game.key]
    steps = {step.slug: step for step in kind.lesson}
    return [LessonItem(steps[slug], puzzle_of(kind, steps[slug])) for slug in task.details["steps"]]


def own_questions(task: Task) -> list[OwnQuestion]:
    return [OwnQuestion.unpack(record) for record in task.details.get("questions", ())]
