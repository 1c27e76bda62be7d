"""Lesson 5: mixed strategies, from the duel's circle of three rules."""

from collections.abc import Sequence
from functools import cache

from ...core.figures import number, percent
from ...core.messages import listed, say, sentences
from ...core.setup import Setup
from ...dice.game import Dice
from ...teaching.plans import ActivityType, LessonPlan, PlanStep
from .. import circle
from .steps import (
    CHOICES_ONLY,
    HOLD_BACK,
    PREDICT,
    ask_choice,
    ask_number,
    ask_why,
    matrix_form,
    on_paper,
    positions_homework,
)

DUEL = Setup(circle.DUEL)


@cache
def plan() -> LessonPlan:
    return LessonPlan(
        say("Mixed strategies"),
        (
            say("Recognise a game that has no equilibrium in pure strategies."),
            say("Find a mix that leaves the rival nothing to exploit."),
        ),
        (*_finding_the_circle(), *_mixing()),
        {
            say("Mixing means playing each equally often."): say("Only if the margins are equal. Here they are not."),
            say("I will take them in turn."): say("A pattern can be predicted. Let chance choose, every time."),
            say("The best mix beats everyone."): say(
                "Against these three rules it only draws. Its merit is that none beats it."
            ),
        },
        game=Dice.key,
        topics=(
            say("pure strategy"),
            say("mixed strategy"),
            say("expected payoff"),
            say("indifference"),
            say("value of the game"),
            say("minimax"),
        ),
        homework=(positions_homework(say("Playing to win"), "dice?mode=duel&sides=13&rolls=6"),),
    )


def _finding_the_circle() -> Sequence[PlanStep]:
    return (
        ask_choice(
            3,
            PREDICT,
            say(
                "In a dice game, one rule beats a second in the long run, and the second beats a third. "
                "Must the first beat the third?"
            ),
            (say("Yes"), say("No")),
            HOLD_BACK,
        ),
        PlanStep(
            6,
            say("Duel a classmate"),
            ActivityType.TABLES,
            HOLD_BACK,
            say("Only winning counts. What is the lowest face that you bank on each roll?"),
            {**DUEL.query, "rounds": "5", **CHOICES_ONLY},
        ),
        PlanStep(
            7,
            say("Three good rules"),
            ActivityType.LAB,
            say(
                "Each rule is a pure strategy. A beats B, B beats C, and C beats A, so no pair is stable. "
                "The margins are tiny, but exact: write them up as {margins} wins in {duels} duels.",
                margins=listed(_margins()),
                duels=circle.DUELS,
            ),
            say("Draw an arrow from each rule to the one that it beats. Which is best?"),
            DUEL.query | matrix_form(circle.RULES, marked=False),
            page="matrix",
        ),
        ask_why(
            4,
            say("A spy in the room"),
            say("Your rival will learn your plan before choosing theirs. What can you do?"),
            say("Wait for someone to let chance choose. That is a mixed strategy."),
        ),
    )


def _mixing() -> Sequence[PlanStep]:
    weights = circle.balancing_weights(*_margins())
    shares = [percent(weight / sum(weights), 1) for weight in weights]
    against_even = sum(circle.margins()[1]) / len(circle.RULES)
    margins = say(
        "In {duels} duels, A is {first} wins above half against B, B is {second} against C, "
        "and C is {third} against A.",
        duels=circle.DUELS,
        **dict(zip(("first", "second", "third"), _margins(), strict=True)),
    )
    return (
        ask_number(
            6,
            say("An even mix"),
            sentences(
                margins, say("Your rival picks one of the three at random. How far above half is B, on average?")
            ),
            say("B’s expected payoff is {gain}, so an even mix can be beaten.", gain=number(against_even, 1)),
            number(against_even, 1),
            number(0.4, 1),
        ),
        PlanStep(
            7,
            say("Enter a mix"),
            ActivityType.TOURNAMENT,
            say("Show our choices, and have them say what would beat each mix. Do not reveal yet."),
            sentences(circle.named_rules(), say("Mix them. Can you leave no rule ahead of you?")),
            DUEL.query,
        ),
        ask_number(
            7,
            say("Nothing to exploit"),
            sentences(margins, say("Find the mix against which no rule gains. What percentage of it is A?")),
            say(
                "Use indifference: set what each rule expects to 0, and make the chances add up to 1. "
                "A, B and C get {shares}.",
                shares=listed(shares),
            ),
            shares[0],
            percent(0.01),
        ),
        PlanStep(
            3,
            say("Check the mix"),
            ActivityType.LAB,
            say(
                "This mix makes the worst case as good as it can be: minimax. The value of the game is an even chance."
            ),
            say("Would it matter now if your rival knew your plan?"),
            DUEL.query | matrix_form(circle.RULES, marked=True),
            page="matrix",
        ),
        on_paper(7, say("Watch for balancing their own payoffs, and not the rival’s choices.")),
    )


def _margins() -> tuple[int, int, int]:
    """Round the circle: A over B, B over C, and C over A."""
    a, b, c = circle.margins()
    return a[1], b[2], c[0]
