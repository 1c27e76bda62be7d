"""Lesson 2: the law of large numbers, and luck against skill."""

from collections.abc import Sequence
from functools import cache
from math import comb

import numpy as np

from ...core.figures import money, number, percent
from ...core.messages import say, sentences
from ...core.strategies import EQUILIBRIUM
from ...dice.bank_rule import endings
from ...dice.game import Dice
from ...teaching.homework import TaskKind
from ...teaching.plans import ActivityType, LessonPlan, PlanHomework, PlanStep
from .steps import CHOICES_ONLY, HOLD_BACK, PREDICT, ask_choice, ask_number, on_paper

GAME = Dice(rolls=2)
HASTY = "bank-3"
LUCKY_PERCENT = 30
BAND = 1.96
"""The half-width of the simulator's 95% band, in standard errors."""


@cache
def plan() -> LessonPlan:
    diary = say("Afterwards, ask who made the best choices and still did badly.")
    return LessonPlan(
        say("The law of large numbers: luck against skill"),
        (
            say("Estimate a probability by relative frequency, and say when to trust it."),
            say("Explain why a few results cannot tell luck from skill."),
        ),
        (*_frequencies(), *_luck_and_skill()),
        {
            say("I am due a 6."): say(
                "The die has no memory. An early run is swamped by later rolls, never paid back."
            ),
            say("The counts must even out."): say(
                "The shares settle. The differences between the counts tend to grow."
            ),
            say("I won, so it was the right choice."): say("A choice is judged by what was known when it was made."),
        },
        game=Dice.key,
        topics=(
            say("relative frequency"),
            say("experimental probability"),
            say("expected frequency"),
            say("law of large numbers"),
            say("simulation"),
            say("sample size"),
            say("independent events"),
            say("gambler’s fallacy"),
            say("margin of error"),
        ),
        homework=(
            PlanHomework(
                say("Luck or skill?"), diary, {"kind": TaskKind.ROUNDS, "setup": "dice?rolls=2", "count": "20"}
            ),
        ),
    )


def _frequencies() -> Sequence[PlanStep]:
    bet = say(
        "You win if at least {share} of your rolls are sixes. How many rolls do you choose?",
        share=percent(LUCKY_PERCENT / 100),
    )
    counts = (number(10), number(100), say("It makes no difference"))
    same = say("As likely as ever")
    return (
        ask_choice(3, PREDICT, bet, counts, HOLD_BACK),
        PlanStep(
            9,
            say("Roll real dice"),
            ActivityType.NOTE,
            say(
                "Each pair needs a die and a tally sheet. Their share is a relative frequency, or experimental "
                "probability. Pool the class’s rolls, and compare the sixes with the expected frequency."
            ),
            say("Roll 30 times. What share are sixes after 10 rolls? After 30? For the whole class?"),
        ),
        ask_choice(
            4,
            say("Vote again"),
            bet,
            counts,
            say(
                "A small sample size swings more. You win {few} of the time with 10 rolls, and {many} with 100.",
                few=percent(_lucky(10)),
                many=percent(_lucky(100), 2),
            ),
            counts[0],
        ),
        PlanStep(
            5,
            say("A million rolls"),
            ActivityType.LAB,
            say(
                "Run the simulation with a few new seeds, then with more and more rounds. Have them describe it before "
                "you name it: the law of large numbers."
            ),
            say("What happens to the average as the rolls pile up?"),
            {"rolls": "1", "rounds": "10"},
            page="simulate",
        ),
        ask_choice(
            4,
            say("A long wait"),
            say("A fair die has shown no 6 in ten rolls. How likely is a 6 on the next?"),
            (say("More likely than usual"), same, say("Less likely than usual")),
            say("Rolls are independent events. To think that a 6 is due is the gambler’s fallacy."),
            same,
        ),
    )


def _luck_and_skill() -> Sequence[PlanStep]:
    best, hasty = GAME.worths((EQUILIBRIUM, HASTY))
    return (
        PlanStep(
            7,
            say("One rule for all"),
            ActivityType.PLAY,
            say("Collect their averages on the board. Everyone had the same skill, so the whole spread is luck."),
            say(
                "Everyone plays one rule: {rule}. Note what you bank. Who is the best player?",
                rule=GAME.name_strategy(EQUILIBRIUM),
            ),
            {"rolls": "2", "rounds": "10", **CHOICES_ONLY},
        ),
        ask_number(
            4,
            say("Spot the weaker player"),
            say("Someone banks a 3 as well. How many rounds would you need, to tell from their average alone?"),
            HOLD_BACK,
        ),
        PlanStep(
            6,
            say("How long luck lasts"),
            ActivityType.LAB,
            sentences(
                say("This rule averages {hasty}, and the best {best}.", hasty=money(hasty), best=money(best)),
                say(
                    "Raise the rounds until the margin of error is smaller than the difference: about {rounds}.",
                    rounds=int(round(_rounds_to_tell(best - hasty), -2)),
                ),
            ),
            say("When is the band narrow enough to rule out {best}?", best=money(best)),
            {"rolls": "2", "seat1": HASTY, "rounds": "10"},
            page="simulate",
        ),
        on_paper(8, say("Watch for trusting the closest estimate, and not the largest sample.")),
    )


def _lucky(rolls: int) -> float:
    """The chance that the share of sixes reaches `LUCKY_PERCENT`."""
    six = 1 / GAME.sides
    enough = range(rolls * LUCKY_PERCENT // 100, rolls + 1)
    return sum(comb(rolls, sixes) * six**sixes * (1 - six) ** (rolls - sixes) for sixes in enough)


def _rounds_to_tell(gap: float) -> float:
    chances = endings(GAME.table(HASTY), GAME.sides).sum(axis=0)
    faces = np.arange(1, GAME.sides + 1)
    variance = float(chances @ faces**2 - (chances @ faces) ** 2)
    return variance * (BAND / gap) ** 2
