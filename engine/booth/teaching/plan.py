"""Twenty minutes with a class in the standard booth."""

from functools import lru_cache

from ...core.figures import number
from ...core.messages import say
from ...core.strategies import EQUILIBRIUM
from ...teaching.plans import ActivityType, LessonPlan, PlanStep
from ..opponents import AVERAGE_CHASER
from ..solved import SolvedBooth


@lru_cache(maxsize=1)
def lesson_plan(game: SolvedBooth) -> LessonPlan:
    position = {"draw": 1, "number": 0.55}
    crowded = type(game)(players=4)
    values = game.analyse().values(game.view_at(position, 0))
    keep, redraw = game.scale.pair(values["keep"], values["redraw"])
    cutoff, among_four = (number(table.cutoffs(EQUILIBRIUM)[0], 3) for table in (game, crowded))
    halfway = game.scale.show(game.worths((AVERAGE_CHASER, EQUILIBRIUM))[0])
    return LessonPlan(
        say("The best average is not the way to win"),
        (
            say("Judge a choice by its odds, and not by how it turned out."),
            say("Find a cutoff as the point where two choices are worth the same."),
            say("Explain why the best cutoff depends on the rivals."),
        ),
        (
            PlanStep(
                4,
                say("Play on instinct"),
                ActivityType.PLAY,
                say("Show our choices when most have finished, but no answer yet."),
                say("What was the lowest number that you kept? Why that one?"),
                {"rounds": "12", "coach": "choices"},
            ),
            PlanStep(
                5,
                say("Keep {number}?", number=0.55),
                ActivityType.ASK,
                say(
                    "Show the votes, let pairs argue for a minute, and vote again. Do not reveal, which would show the "
                    "cutoff. Keeping wins {keep} in 100, and drawing again {redraw}.",
                    keep=keep,
                    redraw=redraw,
                ),
                say("{number} is above average. What does your rival usually end up holding?", number=0.55),
                {name: str(value) for name, value in position.items()},
            ),
            PlanStep(
                4,
                say("Play with the coach"),
                ActivityType.PLAY,
                say(
                    "Ask them to find where the two lines in the coach's picture cross ({cutoff}). Then show before "
                    "and after.",
                    cutoff=cutoff,
                ),
                say("Who made a bad choice and won? Who made a good one and lost?"),
                {"rounds": "12"},
            ),
            PlanStep(
                4,
                say("Enter a cutoff"),
                ActivityType.TOURNAMENT,
                say("Compare the winner with the equilibrium and with the best reply to this class."),
                say(
                    "Can a cutoff do better than the equilibrium against this class? Could it beat the equilibrium "
                    "itself?"
                ),
            ),
            PlanStep(
                3,
                say("Four players"),
                ActivityType.ASK,
                say(
                    "A check that it carries over. Against three rivals the cutoff rises to {among_four}, so {number}"
                    " goes back.",
                    among_four=among_four,
                    number=0.68,
                ),
                say("Should more rivals make you bolder, or more careful?"),
                {"players": "4", "draw": "1", "number": "0.68"},
            ),
        ),
        {
            say("Keep anything over {half}.", half=0.5): (
                say(
                    "That gives the best average. But the rival throws back low numbers too, so a middling one "
                    "usually loses. It takes {cutoff}.",
                    cutoff=cutoff,
                )
            ),
            say("I won, so it was the right choice."): (
                say(
                    "A cutoff of {half} still wins {halfway} against perfect play. No class period is long enough for"
                    " wins to show that. The ledger does.",
                    halfway=halfway,
                    half=0.5,
                )
            ),
            say("The second draw is bound to be better."): (
                say("The draws are independent. A fresh one is equally likely to be any number, whatever came first.")
            ),
        },
    )
