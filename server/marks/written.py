"""Lesson steps and a teacher's own questions, in the one shape in which marks show them."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from engine.core.fields import InputError
from engine.core.messages import sentences
from engine.teaching.homework import TaskKind
from engine.teaching.lesson import Choice, Puzzle
from engine.teaching.own_question import LETTERS, OwnQuestion, QuestionKind
from server.homework.items import lesson_items, own_questions
from server.storage.homework import Task
from server.web.languages import as_typed, shown


class Written(NamedTuple):
    """`show_reply` words a stored reply. `live` is the same question for the room, if it fits a screen."""

    prompt: str
    show_reply: Callable[[str], str]
    answer: str
    why: str
    live: OwnQuestion | None


def written_items(task: Task) -> list[Written]:
    """None for a task that is played."""
    if task.kind == TaskKind.LESSON:
        return [_of_puzzle(item.puzzle, item.is_opinion) for item in lesson_items(task)]
    return [_of_question(question) for question in own_questions(task)] if task.kind == TaskKind.QUESTIONS else []


def labelled(labels: Mapping[str, str]) -> Callable[[str], str]:
    """Shows a choice by its label, and anything else as it was typed."""
    return lambda reply: labels.get(reply, reply)


def _of_question(question: OwnQuestion) -> Written:
    answer = question.show_reply(question.answer)
    return Written(question.prompt, question.show_reply, answer, question.explanation, question)


def _of_puzzle(puzzle: Puzzle, is_opinion: bool) -> Written:
    question = puzzle.question
    show_reply = labelled(question.labels if isinstance(question, Choice) else {})
    if is_opinion:
        return Written(question.prompt, show_reply, "", "", None)
    return Written(question.prompt, show_reply, as_typed(question.answer), puzzle.insight.why, _for_the_room(puzzle))


def _for_the_room(puzzle: Puzzle) -> OwnQuestion | None:
    """With its story, if there is space for that."""
    question = puzzle.question
    kind = QuestionKind.NUMBER
    choices: tuple[str, ...] = ()
    answer = str(question.answer)
    if isinstance(question, Choice):
        kind = QuestionKind.CHOICE
        choices = tuple(map(shown, question.options))
        answer = LETTERS[list(question.options).index(question.answer)]
    for prompt in (sentences(puzzle.story, question.prompt), question.prompt):
        with suppress(InputError):
            return OwnQuestion(kind, shown(prompt), choices, answer, explanation=shown(puzzle.insight.moral))
    return None
