"""Twenty minutes with a class at the standard pot."""

from functools import lru_cache

from ...core.strategies import EQUILIBRIUM
from ...teaching.plans import LessonPlan, PlanStep
from ..solved import SolvedPot

PROFESSOR = "finish-from-67"


@lru_cache(maxsize=1)
def lesson_plan(game: SolvedPot) -> LessonPlan:
    opening = game.view_at({"pot": game.start_pot}, 0)
    usual, exploiting = (game.analyse(opponents).values(opening) for opponents in (EQUILIBRIUM, PROFESSOR))
    best, reply = (game.name_actions([max(values, key=values.__getitem__)]) for values in (usual, exploiting))
    top, all_in = game.scale.pair(max(usual.values()), usual[str(game.start_pot)])
    return LessonPlan(
        "The best move depends on the others",
        (
            "Value a bet as the average of the two pots that it might hand over.",
            "Say what an equilibrium is: nobody gains by changing alone.",
            "See that the best reply changes with the opponents.",
        ),
        (
            PlanStep(
                4,
                "Play on instinct",
                "play",
                "The coach is held back. Say now that nobody plays this game perfectly, so low scores are normal.",
                "Which pot would you least like to be handed?",
                {"rounds": "3", "coach": "held"},
            ),
            PlanStep(
                4,
                f"The opening bet at {game.start_pot}",
                "ask",
                f"Best here is to {best}, which wins {top} in 100. Betting it all wins {all_in}. Use the chord "
                "in the picture.",
                "Which two pots could your bet hand to the next player?",
                {"pot": str(game.start_pot)},
            ),
            PlanStep(
                3,
                "The same pot, other opponents",
                "ask",
                "These opponents bet all but one chip, and go for the finish from 67. Against them it is best "
                f"to {reply}.",
                "The pot is the same. Why might the best bet not be?",
                {"pot": str(game.start_pot), "opponents": PROFESSOR},
            ),
            PlanStep(
                4,
                "Play with the coach",
                "play",
                "Ask them to read both pots before every toss. Then show before and after.",
                "What does tails hand over? What will the next player do with it?",
                {"rounds": "3"},
            ),
            PlanStep(
                5,
                "Enter a rule",
                "tournament",
                "Compare the winner with the equilibrium and with the best reply.",
                "If everyone switched to the winning rule, would it still pay to use it?",
            ),
        ),
        {
            "The coin is fair, so the bet makes no difference.": (
                "The average pot stays the same. What changes is who is likely to be left with the last chip."
            ),
            "Small bets are safe.": (
                "They cannot lose this turn, but they may hand the next player a pot from which to trap you."
            ),
            "There must be one best strategy.": (
                "This game has several equilibria. The well-known 67 rule is not one: from some positions, leaving "
                f"it gains {game.scale.amount(game.gap(PROFESSOR))}."
            ),
        },
    )
