"""Twenty minutes with a class at the pot."""

from dataclasses import replace
from functools import lru_cache

from ...core.messages import say, sentences
from ...core.strategies import EQUILIBRIUM
from ...teaching.plans import ActivityType, LessonPlan, PlanStep
from ..lap import LAST_CHIP_WEIGHT
from ..opponents import ALL_BUT_ONE
from ..solved import SolvedPot
from .lesson_parts import against, count_lap
from .lesson_tiny import POT, TARGET

PROFESSOR = "finish-from-67"


@lru_cache(maxsize=1)
def lesson_plan(game: SolvedPot) -> LessonPlan:
    opening = game.view_at({"pot": game.start_pot}, 0)
    usual, exploiting = (game.analyse(opponents).values(opening) for opponents in (EQUILIBRIUM, PROFESSOR))
    reply = game.name_actions([max(exploiting, key=exploiting.__getitem__)])
    tiny = replace(game, target=TARGET, start_pot=POT)
    tiny_laps = against(tiny, ALL_BUT_ONE).laps
    laps = against(game, EQUILIBRIUM).laps
    compared = (game.start_pot // 2, int(max(usual, key=usual.__getitem__)))
    half, top = game.scale.pair(*(usual[str(bet)] for bet in compared))
    return LessonPlan(
        say("The best move depends on the others"),
        (
            say("Judge a bet by listing the equally likely ways in which the next lap can go."),
            say("Say what an equilibrium is: nobody gains by changing alone."),
            say("See that the best reply changes with the opponents."),
        ),
        (
            PlanStep(
                3,
                say("Play on instinct"),
                ActivityType.PLAY,
                say("Show our choices when most have finished, but no answer yet."),
                say("Which pot would you least like to be handed?"),
                {"rounds": "3", "coach": "choices"},
            ),
            PlanStep(
                4,
                say("Count a lap at a tiny table"),
                ActivityType.ASK,
                sentences(
                    say(
                        "The rivals bet all but one. Share out the bets, and have pairs follow every way that the "
                        "coins can fall once round. Danger is returns + {weight} × last chips.",
                        weight=LAST_CHIP_WEIGHT,
                    ),
                    *(count_lap(tiny_laps.of(POT, bet)) for bet in range(1, POT)),
                ),
                say("In how many ways does the pot come back to you? In how many as the last chip?"),
                {"target": str(TARGET), "start": str(POT), "pot": str(POT), "opponents": ALL_BUT_ONE},
            ),
            PlanStep(
                3,
                say("The opening bet at {pot}", pot=game.start_pot),
                ActivityType.ASK,
                sentences(
                    *(count_lap(laps.of(game.start_pot, bet)) for bet in compared),
                    say("They win {half} and {top} in 100.", half=half, top=top),
                ),
                say("What will the next two players do with the pots that you might hand over?"),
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
                3,
                say("Play with the coach"),
                ActivityType.PLAY,
                say("Ask them to count the laps of two bets before every toss. Then show before and after."),
                say("Which of your two bets brings back fewer last chips?"),
                {"rounds": "3"},
            ),
            PlanStep(
                4,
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
