"""Twenty minutes with a class at the standard pot."""

from functools import lru_cache

from ...core.messages import say
from ...core.strategies import EQUILIBRIUM
from ...teaching.plans import ActivityType, LessonPlan, PlanStep
from ..solved import SolvedPot

PROFESSOR = "finish-from-67"


@lru_cache(maxsize=1)
def lesson_plan(game: SolvedPot) -> LessonPlan:
    opening = game.view_at({"pot": game.start_pot}, 0)
    usual, exploiting = (game.analyse(opponents).values(opening) for opponents in (EQUILIBRIUM, PROFESSOR))
    best, reply = (game.name_actions([max(values, key=values.__getitem__)]) for values in (usual, exploiting))
    top, all_in = game.scale.pair(max(usual.values()), usual[str(game.start_pot)])
    return LessonPlan(
        say("The best move depends on the others"),
        (
            say("Value a bet as the average of the two pots that it might hand over."),
            say("Say what an equilibrium is: nobody gains by changing alone."),
            say("See that the best reply changes with the opponents."),
        ),
        (
            PlanStep(
                4,
                say("Play on instinct"),
                ActivityType.PLAY,
                say("The coach is held back. Say now that nobody plays this game perfectly, so low scores are normal."),
                say("Which pot would you least like to be handed?"),
                {"rounds": "3", "coach": "held"},
            ),
            PlanStep(
                4,
                say("The opening bet at {pot}", pot=game.start_pot),
                ActivityType.ASK,
                say(
                    "Best here is to {best}, which wins {top} in 100. Betting it all wins {all_in}. Use the chord in "
                    "the picture.",
                    best=best,
                    top=top,
                    all_in=all_in,
                ),
                say("Which two pots could your bet hand to the next player?"),
                {"pot": str(game.start_pot)},
            ),
            PlanStep(
                3,
                say("The same pot, other opponents"),
                ActivityType.ASK,
                say(
                    "These opponents bet all but one chip, and go for the finish from 67. Against them it is best to "
                    "{reply}.",
                    reply=reply,
                ),
                say("The pot is the same. Why might the best bet not be?"),
                {"pot": str(game.start_pot), "opponents": PROFESSOR},
            ),
            PlanStep(
                4,
                say("Play with the coach"),
                ActivityType.PLAY,
                say("Ask them to read both pots before every toss. Then show before and after."),
                say("What does tails hand over? What will the next player do with it?"),
                {"rounds": "3"},
            ),
            PlanStep(
                5,
                say("Enter a rule"),
                ActivityType.TOURNAMENT,
                say("Compare the winner with the equilibrium and with the best reply."),
                say("If everyone switched to the winning rule, would it still pay to use it?"),
            ),
        ),
        {
            say("The coin is fair, so the bet makes no difference."): (
                say("The average pot stays the same. What changes is who is likely to be left with the last chip.")
            ),
            say("Small bets are safe."): (
                say("They cannot lose this turn, but they may hand the next player a pot from which to trap you.")
            ),
            say("There must be one best strategy."): (
                say(
                    "This game has several equilibria. The well-known 67 rule is not one: from some positions, "
                    "leaving it gains {gain}.",
                    gain=game.scale.amount(game.gap(PROFESSOR)),
                )
            ),
        },
    )
