"""Twenty minutes with a class in the standard booth."""

from functools import lru_cache

from ...core.strategies import EQUILIBRIUM
from ...teaching.plans import LessonPlan, PlanStep
from ..opponents import AVERAGE_CHASER
from ..solved import SolvedBooth


@lru_cache(maxsize=1)
def lesson_plan(game: SolvedBooth) -> LessonPlan:
    position, crowded = {"draw": 1, "number": 0.55}, type(game)(players=4)
    values = game.analyse().values(game.view_at(position, 0))
    keep, redraw = game.scale.pair(values["keep"], values["redraw"])
    cutoff, among_four = (f"{table.cutoffs(EQUILIBRIUM)[0]:.3f}" for table in (game, crowded))
    halfway = game.scale.show(game.worths((AVERAGE_CHASER, EQUILIBRIUM))[0])
    return LessonPlan(
        "The best average is not the way to win",
        (
            "Judge a choice by its odds, and not by how it turned out.",
            "Find a cutoff as the point where two choices are worth the same.",
            "Explain why the best cutoff depends on the rivals.",
        ),
        (
            PlanStep(
                4,
                "Play on instinct",
                "play",
                "The coach is held back. Reveal when most have finished.",
                "What was the lowest number that you kept? Why that one?",
                {"rounds": "12", "coach": "held"},
            ),
            PlanStep(
                5,
                "Keep 0.55?",
                "ask",
                f"Show the votes, let pairs argue for a minute, and vote again. Then reveal: keeping wins {keep} "
                f"in 100, and drawing again {redraw}.",
                "0.55 is above average. What does your rival usually end up holding?",
                {name: str(value) for name, value in position.items()},
            ),
            PlanStep(
                4,
                "Play with the coach",
                "play",
                f"Ask them to find where the two lines in the coach's picture cross ({cutoff}). Then show before "
                "and after.",
                "Who made a bad choice and won? Who made a good one and lost?",
                {"rounds": "12"},
            ),
            PlanStep(
                4,
                "Enter a cutoff",
                "tournament",
                "Compare the winner with the equilibrium and with the best reply to this class.",
                "Can a cutoff do better than the equilibrium against this class? Could it beat the equilibrium itself?",
            ),
            PlanStep(
                3,
                "Four players",
                "ask",
                f"A check that it carries over. Against three rivals the cutoff rises to {among_four}, so 0.68 "
                "goes back.",
                "Should more rivals make you bolder, or more careful?",
                {"players": "4", "draw": "1", "number": "0.68"},
            ),
        ),
        {
            "Keep anything over 0.5.": (
                "That gives the best average. But the rival throws back low numbers too, so a middling one usually "
                f"loses. It takes {cutoff}."
            ),
            "I won, so it was the right choice.": (
                f"A cutoff of 0.5 still wins {halfway} against perfect play. No class period is long enough for wins "
                "to show that. The ledger does."
            ),
            "The second draw is bound to be better.": (
                "The draws are independent. A fresh one is equally likely to be any number, whatever came first."
            ),
        },
    )
