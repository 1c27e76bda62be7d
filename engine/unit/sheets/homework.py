"""The items of a homework task, as exercises on paper."""

from ...core.messages import say, sentences
from ...core.workings import Step
from ...teaching.lesson import Choice, Number, Puzzle
from ...teaching.own_question import OwnQuestion
from ..worksheet import Exercise

ANY_ANSWER = say("No answer is wrong.")


def puzzle_exercise(puzzle: Puzzle) -> Exercise:
    question = puzzle.question
    is_opinion = isinstance(question, Number) and question.opinion
    return Exercise(
        sentences(puzzle.story, question.prompt),
        ANY_ANSWER if is_opinion else question.answer,
        (Step(puzzle.insight.why),),
        options=tuple(question.options) if isinstance(question, Choice) else (),
        sketch=puzzle.sketch,
        charts=puzzle.charts,
    )


def own_exercise(question: OwnQuestion) -> Exercise:
    answer = question.show_reply(question.answer) or ANY_ANSWER
    if question.tolerance:
        answer = say("{answer}, give or take {margin}", answer=answer, margin=question.show_reply(question.tolerance))
    working = (Step(question.explanation),) if question.explanation else ()
    return Exercise(question.prompt, answer, working, options=question.choices)
