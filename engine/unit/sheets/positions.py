"""Positions as exercises, answered by the coach."""

from random import Random

from ...core.messages import listed, say, sentences
from ...core.positions import Position
from ...core.setup import Setup
from ...core.workings import Step
from ...teaching.drill import Question, can_drill, exam_question
from ...teaching.problem_set import ProblemSet
from ...teaching.spots import size_up
from ..worksheet import Exercise


def posed(setup: Setup, *positions: Position) -> ProblemSet:
    """These positions, each with all of its actions on offer."""
    return ProblemSet("", tuple(Question(setup, at, size_up(setup, at).actions) for at in positions))


def drawn(setup: Setup, seed: str, count: int) -> ProblemSet:
    """Up to `count` different positions, as a test would draw them. Small rules may have few, or none."""
    random = Random(seed)
    questions: list[Question] = []
    for _ in range(count if can_drill(setup) else 0):
        question = exam_question(setup, questions, random)
        if question.position not in [earlier.position for earlier in questions]:
            questions.append(question)
    return ProblemSet(seed, tuple(questions))


def exercises_of(problems: ProblemSet) -> list[Exercise]:
    return [position_exercise(question) for question in questions_in(problems)]


def questions_in(problems: ProblemSet) -> list[Question]:
    return [problem for problem in problems.problems if isinstance(problem, Question)]


def position_exercise(question: Question) -> Exercise:
    setup = question.setup
    game = setup.game
    worths = setup.analysis.values(question.view)
    best = [action for action in question.choices if action in size_up(setup, question.position).best]
    names = {action: say("{action!c}", action=game.name_actions([action])) for action in question.choices}
    digits = game.scale.digits_for([worths[action] for action in names])
    compared = [
        say("{rule}: {value}", rule=name, value=game.scale.show(worths[action], digits))
        for action, name in names.items()
    ]
    asked = say("You have {position}. What do you do?", position=game.name_position(question.position))
    return Exercise(
        sentences(asked, say("Give a reason.")),
        say("{action!c}", action=game.name_actions(best)),
        (Step(setup.analysis.explain(question.view, best[0]), listed(compared, " · ")),),
        options=tuple(names.values()),
    )
