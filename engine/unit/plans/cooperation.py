"""Lesson 6: cooperation, several equilibria, and testing a claimed one."""

from collections.abc import Sequence
from functools import cache

from ...core.figures import number, percent
from ...core.messages import listed, say, sentences
from ...core.strategies import EQUILIBRIUM
from ...pot.game import Pot
from ...pot.opponents import ALL_BUT_ONE, LOGIT
from ...pot.teaching.lesson_parts import against, best_bet, worths_at
from ...pot.teaching.plan import PROFESSOR
from ...teaching.plans import ActivityType, LessonPlan, PlanStep
from ..sheets.cooperation import THE_RULE, lap_in_words, last_chips
from .steps import CHOICES_ONLY, HOLD_BACK, PREDICT, ask_choice, ask_number, lesson_homework, on_paper

GAME = Pot()
WEAK_SPOT = 36
"""A pot at which the 67 rule can be refuted by counting alone."""


@cache
def plan() -> LessonPlan:
    return LessonPlan(
        say("Cooperation, and testing a claim"),
        (
            say("Tell what is best for each from what is best for all."),
            say("Refute a claimed equilibrium with one better move."),
            say("See that a game can have several equilibria."),
        ),
        (
            *_cooperating(),
            *_testing_the_claim(),
            _two_equilibria(),
            on_paper(7, say("Watch for lists that miss a way.")),
        ),
        {
            say("The coin is fair, so the bet makes no difference."): say(
                "The average pot stays the same. What changes is who is likely to be left with the last chip."
            ),
            say("It beat the bet that I tried, so it is an equilibrium."): say("It must stand up to every other bet."),
            say("An equilibrium is best for everyone."): say("It only means that nobody gains by changing alone."),
        },
        game=Pot.key,
        topics=(
            say("cooperation"),
            say("non-zero-sum game"),
            say("counterexample"),
            say("sample space"),
            say("profitable deviation"),
            say("multiple equilibria"),
        ),
        homework=(
            lesson_homework(say("Break the rule"), Pot.key, "small", "lap", "two-bets", "sixty-seven", "equilibrium"),
        ),
    )


def _cooperating() -> Sequence[PlanStep]:
    selfish = 1 - sum(1 - won for won in GAME.worths((ALL_BUT_ONE,) * GAME.players))
    together = percent(GAME.start_pot / GAME.target)
    return (
        ask_number(
            4, PREDICT, sentences(GAME.describe(), say("In 100 games, how often will everyone win?")), HOLD_BACK
        ),
        PlanStep(
            9,
            say("Play in threes"),
            ActivityType.TABLES,
            say("Let them talk and make deals. Then show our choices, and count the games that everyone won."),
            say("Did you play for the table, or for yourself? Did any deal hold?"),
            {"rounds": "3", **CHOICES_ONLY},
        ),
        ask_number(
            6,
            say("The best for all"),
            say(
                "The coin is fair, so the final pot averages {start}. If it always ends at exactly 0 or {target}, "
                "in what percentage of games do all win?",
                start=GAME.start_pot,
                target=GAME.target,
            ),
            say(
                "Cooperation can reach {together}, and no more. If all bet all but one chip, they overshoot, and get "
                "{selfish}. The total can change, so this is a non-zero-sum game.",
                together=together,
                selfish=percent(selfish),
            ),
            together,
        ),
    )


def _testing_the_claim() -> Sequence[PlanStep]:
    analysis = against(GAME, PROFESSOR)
    ruled = analysis.laps.of(WEAK_SPOT, WEAK_SPOT - 1)
    better = analysis.laps.of(WEAK_SPOT, best_bet(analysis, WEAK_SPOT))
    worths = worths_at(analysis, WEAK_SPOT)
    alone = say("One player gains by changing alone")
    return (
        ask_choice(
            4,
            say("A bold claim"),
            sentences(THE_RULE, say("Someone claims that it is an equilibrium. What would prove them wrong?")),
            (say("A player follows it and loses"), say("All gain by changing together"), alone),
            say("The claim covers every player and every pot, so one counterexample is enough."),
            alone,
        ),
        ask_number(
            7,
            say("Follow the coins"),
            say(
                "All follow the 67 rule, so at a pot of {pot} you bet {bet}. List the {ways} ways that the next three "
                "coins can fall. In how many are you handed the last chip?",
                pot=ruled.pot,
                bet=ruled.bet,
                ways=ruled.ways,
            ),
            sentences(say("Draw the sample space as a tree."), lap_in_words(ruled)),
            number(last_chips(ruled)),
        ),
        PlanStep(
            8,
            say("Break the rule"),
            ActivityType.ASK,
            say(
                "Let pairs try other bets, vote, argue and vote again. Betting {bet} never brings the last chip "
                "straight back, and wins {better} against {ruled}: a profitable deviation.",
                bet=better.bet,
                better=percent(worths[better.bet]),
                ruled=percent(worths[ruled.bet]),
            ),
            say("The others still follow the rule. Can you find a safer bet?"),
            {"pot": str(WEAK_SPOT), "opponents": PROFESSOR},
        ),
    )


def _two_equilibria() -> PlanStep:
    first, second = (listed(map(percent, GAME.worths((plan,) * GAME.players))) for plan in (EQUILIBRIUM, LOGIT))
    disagree = say("They would disagree")
    return ask_choice(
        5,
        say("Two real equilibria"),
        say(
            "In one equilibrium, the players win {first}. In another, they win {second}. Which would they choose?",
            first=first,
            second=second,
        ),
        (say("The first"), say("The second"), disagree),
        say("With multiple equilibria, theory does not say which is played. Ask what might: a habit, a promise?"),
        disagree,
    )
