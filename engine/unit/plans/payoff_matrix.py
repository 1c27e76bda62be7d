"""Lesson 4: payoff matrices, dominance, best responses and Nash equilibrium."""

from collections.abc import Sequence
from functools import cache

from ...booth.game import Booth
from ...booth.opponents import strategy_name
from ...core.figures import number
from ...core.messages import listed, say, say_as
from ...core.strategies import EQUILIBRIUM
from ...teaching.plans import ActivityType, LessonPlan, PlanStep
from ..sheets.payoff_matrix import best_response, dominators, stable_cutoff, wins_among
from .steps import CHOICES_ONLY, HOLD_BACK, PREDICT, ask_choice, lesson_homework, matrix_form, on_paper

CUTOFFS = (0.3, 0.5, 0.6, 0.8)
HALF = 0.5


@cache
def plan() -> LessonPlan:
    return LessonPlan(
        say("Payoff matrices and best responses"),
        (
            say("Read a payoff matrix, and find best responses and dominated strategies."),
            say("Find a Nash equilibrium, and show that it is one."),
        ),
        (*_playing(), *_reading_the_matrix(), *_every_cutoff()),
        {
            say("The best strategy is the row with the biggest number."): say(
                "You do not choose the column. Compare within a column, as your rival picks that."
            ),
            say("It beats that strategy, so it dominates it."): say(
                "To dominate, it must do better against every rival."
            ),
            say("An equilibrium is the best reply to anyone."): say(
                "Only to itself. Against a weak rival, something else may win more."
            ),
        },
        game=Booth.key,
        topics=(
            say("payoff matrix"),
            say("zero-sum game"),
            say("best response"),
            say("dominated strategy"),
            say("dominant strategy"),
            say_as("a topic, written as within a sentence", "Nash equilibrium"),
            say("saddle point"),
        ),
        homework=(
            lesson_homework(say("Where outguessing ends"), Booth.key, "rival", "winning", "indifference", "golden"),
        ),
    )


def _playing() -> Sequence[PlanStep]:
    prompt = say(
        "You and a rival each draw a number from 0 to 1, and may redraw once. The higher wins. "
        "What is the lowest that you would keep?"
    )
    return (
        ask_choice(4, PREDICT, prompt, [number(cutoff, 1) for cutoff in CUTOFFS], HOLD_BACK),
        PlanStep(
            8,
            say("Duel a classmate"),
            ActivityType.TABLES,
            HOLD_BACK,
            say("The lowest number that you keep is your cutoff. Should it depend on your rival’s?"),
            {"rounds": "6", **CHOICES_ONLY},
        ),
    )


def _reading_the_matrix() -> Sequence[PlanStep]:
    wins = wins_among(*CUTOFFS)
    strategies = [strategy_name((cutoff,)) for cutoff in CUTOFFS]
    labels = {cutoff: number(cutoff, 1) for cutoff in CUTOFFS}
    beaten = dominators(wins)
    pairs = {pair: listed(pair) for pair in ((0.3, 0.5), (0.3, 0.8), (0.5, 0.8), (0.6, 0.8))}
    stable = stable_cutoff(wins)
    return (
        PlanStep(
            8,
            say("Every pairing at once"),
            ActivityType.LAB,
            say(
                "This is a payoff matrix. What one wins the other loses, as in any zero-sum game. A column’s highest "
                "entry is the best response: against {half} it is {reply}.",
                half=HALF,
                reply=best_response(wins, HALF),
            ),
            say("Copy the table. For each rival, circle what you would play."),
            matrix_form(strategies, marked=False),
            page="matrix",
        ),
        ask_choice(
            5,
            say("Cross some out"),
            say("Which two cutoffs would you never play, whichever your rival chose?"),
            list(pairs.values()),
            say(
                "A row that another beats in every column is a dominated strategy. One that beat all the others "
                "would be a dominant strategy. Cross out {cutoffs} for both players.",
                cutoffs=listed(beaten),
            ),
            listed(beaten),
        ),
        ask_choice(
            5,
            say("No regrets"),
            say("You both play the same cutoff, and neither would gain by changing alone. Which is it?"),
            list(labels.values()),
            say(
                "At {cutoff}, each is doing the best against the other: a Nash equilibrium. It is lowest in its row "
                "and highest in its column, so a saddle point. In what was left, it is dominant.",
                cutoff=stable,
            ),
            labels[stable],
        ),
    )


def _every_cutoff() -> Sequence[PlanStep]:
    return (
        PlanStep(
            7,
            say("Enter a cutoff"),
            ActivityType.TOURNAMENT,
            say("Show our choices, and have them predict the winner. Then reveal."),
            say("Now any cutoff is allowed. Which will do best against this class?"),
        ),
        PlanStep(
            5,
            say("Where outguessing ends"),
            ActivityType.LAB,
            say(
                "Start from cutoffs that they call out. Replying to each reply always leads to {cutoff}, "
                "the equilibrium of the whole game.",
                cutoff=number(Booth().cutoffs(EQUILIBRIUM)[0], 3),
            ),
            say("Which cutoff is the best reply to itself?"),
            page="replies",
        ),
        on_paper(8, say("Watch for comparing along a row, and not down a column.")),
    )
