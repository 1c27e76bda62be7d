"""From the teacher's form to what a task asks, and back."""

import json
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from engine.core.fields import Field, InputError
from engine.core.messages import say, say_count
from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.drill import Question, can_drill, exam_question
from engine.teaching.homework import TaskKind
from engine.teaching.own_question import OwnQuestion
from engine.teaching.problem_set import ProblemSet
from engine.teaching.run_course import Tier
from server.homework.items import LessonItem, own_questions
from server.learn.page import puzzle_of
from server.storage.homework import Task
from server.web.languages import language

MOST_QUESTIONS = 20
SPARE_DRAWS = 20
COUNTS = {
    TaskKind.TEST: Field("count", say("Questions"), 1, 30),
    TaskKind.ROUNDS: Field("count", say("Rounds"), 1, 50),
}
TIER = Field("tier", say("The tier"), min(Tier).value, max(Tier).value)


class Content(NamedTuple):
    """Those fields of a Task."""

    setup: str
    content: str
    length: int
    scored: int

    @staticmethod
    def of(setup: Setup | None, details: Any, length: int, scored: int = 0) -> "Content":
        return Content(setup.key if setup else "", json.dumps(details), length, scored)


def read_content(kind: TaskKind, setup: Setup, typed: Mapping[str, str], seed: str) -> Content:
    """It may wait for a solver, so call it outside any lock. Raises InputError."""
    if kind is TaskKind.QUESTIONS:
        return questions_content([_read_question(typed, prefix) for prefix in question_prefixes(typed)])
    standard = Setup(type(setup.game).from_rules({}))
    if kind is TaskKind.LESSON:
        return lesson_content(standard, typed)
    if kind is TaskKind.RUN:
        return _run(standard, Tier(TIER.read(typed.get(TIER.name, ""))))
    setup = Setup.read(type(setup.game), typed)
    count = COUNTS[kind].read(typed.get("count", ""))
    return Content.of(setup, {}, count) if kind is TaskKind.ROUNDS else _test(setup, count, seed)


def typed_content(task: Task) -> dict[str, str]:
    """The way back from `read_content`."""
    steps = {f"step-{slug}": "on" for slug in task.details.get("steps", ())}
    counts = {"count": str(task.length), "tier": str(task.details.get("tier", ""))}
    return counts | steps | typed_questions(own_questions(task))


def typed_questions(questions: Sequence[OwnQuestion]) -> dict[str, str]:
    return {f"q{place}-{name}": text for place, one in enumerate(questions) for name, text in one.form.items()}


def question_prefixes(typed: Mapping[str, str]) -> list[str]:
    """Each question in a form has its own."""
    return [f"q{place}-" for place in range(MOST_QUESTIONS) if f"q{place}-question_kind" in typed]


def questions_content(questions: Sequence[OwnQuestion]) -> Content:
    if not questions:
        raise InputError("questions", say("Add a question first."))
    scored = sum(bool(question.answer) for question in questions)
    return Content.of(None, {"questions": [question.pack() for question in questions]}, len(questions), scored)


def positions_content(questions: Sequence[Question], seed: str = "") -> Content:
    problems = ProblemSet(seed, tuple(questions))
    return Content.of(questions[0].setup, problems.to_json(), len(problems), len(problems))


def _read_question(typed: Mapping[str, str], prefix: str) -> OwnQuestion:
    try:
        return OwnQuestion.read(typed, prefix, language())
    except InputError as error:
        raise InputError(prefix + error.field, error.message) from error


def _test(setup: Setup, count: int, seed: str) -> Content:
    if not can_drill(setup):
        raise InputError("count", say("These rules leave too little to decide for a test. Choose other rules."))
    random = Random(seed)
    questions: list[Question] = []
    for _ in range(count + SPARE_DRAWS):
        drawn = exam_question(setup, questions, random)
        if all(drawn.position != question.position for question in questions):
            questions.append(drawn)
        if len(questions) == count:
            return positions_content(questions, seed)
    too_few = say_count(
        "These rules give only {count} different question. Ask fewer, or change the rules.",
        "These rules give only {count} different questions. Ask fewer, or change the rules.",
        len(questions),
    )
    raise InputError("count", too_few)


def lesson_content(setup: Setup, typed: Mapping[str, str]) -> Content:
    game = GAMES[setup.game.key]
    items = [LessonItem(step, puzzle_of(game, step)) for step in game.lesson if f"step-{step.slug}" in typed]
    if not items:
        raise InputError("steps", say("Tick at least one step."))
    scored = sum(not item.is_opinion for item in items)
    return Content.of(setup, {"steps": [item.step.slug for item in items]}, len(items), scored)


def _run(setup: Setup, tier: Tier) -> Content:
    course = GAMES[setup.game.key].course
    if course is None:
        raise InputError(TIER.name, say("This game has no run"))
    return Content.of(setup, {"tier": int(tier)}, sum(act.rounds for act in course.acts if tier in act.tables))
