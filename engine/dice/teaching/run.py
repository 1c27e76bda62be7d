"""A run through the dice: for cash, then with a fee, then duels, up to Pip."""

from ...coaching.coach import Verdict
from ...core.messages import say
from ...core.setup import Setup
from ...core.strategies import EQUILIBRIUM
from ...teaching.run_course import Act, Course, Stakes, Tier
from ..opponents import CASH_RULE, GRABBER, SIX_CHASER, TOLL_KEEPER
from ..rules import DiceRules

ROOKIE, PRO, LEGEND = Tier

ACTS = (
    Act(
        "nab",
        title=say("Pocket money"),
        rival=GRABBER,
        patter=say("Money! Real money! I’m retiring."),
        beaten=say("Wait. We were allowed to roll again?"),
        habit=say("Nab banks the first roll, whatever it is. Bank only what beats rolling on."),
        tables={
            ROOKIE: ("rolls=2", "sides=8&rolls=2"),
            PRO: ("sides=10&rolls=2", "sides=12&rolls=2"),
            LEGEND: ("sides=20&rolls=3", "sides=30&rolls=3"),
        },
    ),
    Act(
        "maxine",
        title=say("Six or nothing"),
        rival=SIX_CHASER,
        patter=say("A five is just a six that gave up."),
        beaten=say("Fine. Fives have their uses. Tell no one."),
        habit=say("Maxine holds out for a 6 to the bitter end. Settle for less as your rolls run out."),
        tables={ROOKIE: ("rolls=3",), PRO: ("rolls=3", "rolls=4"), LEGEND: ("rolls=4", "rolls=5")},
    ),
    Act(
        "tolly",
        title=say("The toll bridge"),
        rival=TOLL_KEEPER,
        patter=say("Looking is free. Rolling, breathing and sighing are extra."),
        beaten=say("You read the small print. Nobody reads the small print."),
        habit=say("Tolly holds out for 15, and forgets the fee. Take it off what another roll is worth."),
        tables={
            ROOKIE: ("sides=20&rolls=2&cost=2", "sides=20&rolls=2&cost=3", "sides=20&rolls=2&cost=4"),
            PRO: ("sides=20&rolls=3&cost=1", "sides=20&rolls=3&cost=2", "sides=20&rolls=3&cost=3"),
            LEGEND: ("sides=20&rolls=4&cost=2", "sides=30&rolls=3&cost=4", "sides=30&rolls=4&cost=3"),
        },
        rounds=3,
    ),
    Act(
        "nab-duel",
        title=say("Dice at dawn"),
        rival=GRABBER,
        patter=say("A duel! I’ll be quick. I’m always quick."),
        beaten=say("Fastest hand in town, and look where it got me."),
        habit=say("Now only the higher bank wins. Nab still banks the first roll, so a fair face will often do."),
        tables={
            ROOKIE: ("mode=duel&sides=10&rolls=2", "mode=duel&sides=12&rolls=2"),
            PRO: ("mode=duel&sides=8&rolls=3", "mode=duel&sides=10&rolls=3"),
            LEGEND: ("mode=duel&sides=20&rolls=3", "mode=duel&sides=30&rolls=3"),
        },
    ),
    Act(
        "maxine-duel",
        title=say("Maxine’s revenge"),
        rival=SIX_CHASER,
        patter=say("I’ve been practising. I can say “six” in nine languages."),
        beaten=say("Sechs. Seis. Sei. Sigh."),
        habit=say("Maxine banks only a 6. If none comes, she is stuck with her last roll."),
        tables={
            ROOKIE: ("mode=duel&rolls=3",),
            PRO: ("mode=duel&rolls=3", "mode=duel&rolls=4"),
            LEGEND: ("mode=duel&rolls=4", "mode=duel&rolls=5"),
        },
    ),
    Act(
        "cash",
        title=say("Cash or glory"),
        rival=CASH_RULE,
        patter=say("Winning is vulgar. I prefer a healthy average."),
        beaten=say("I shall cry all the way to the bank."),
        habit=say("Cash plays for the best average, as if it were money. To win, hold out a little longer."),
        tables={
            ROOKIE: ("mode=duel&sides=8&rolls=3", "mode=duel&sides=10&rolls=3"),
            PRO: ("mode=duel&sides=12&rolls=3", "mode=duel&sides=20&rolls=3"),
            LEGEND: ("mode=duel&sides=30&rolls=4", "mode=duel&sides=50&rolls=3"),
        },
    ),
    Act(
        "pip",
        title=say("The high table"),
        rival=EQUILIBRIUM,
        patter=say("I know every face of this die. We send each other cards."),
        beaten=say("Well. That has knocked the spots off me."),
        habit=say("Pip has no weak spot, and expects a high bank. Be fussy early, and less so late."),
        tables={
            ROOKIE: ("mode=duel&sides=8&rolls=3", "mode=duel&sides=12&rolls=3"),
            PRO: ("mode=duel&sides=10&rolls=4", "mode=duel&sides=12&rolls=4"),
            LEGEND: ("mode=duel&sides=50&rolls=4", "mode=duel&sides=100&rolls=4"),
        },
        rounds=3,
    ),
)
STAKES = {ROOKIE: Stakes(0.04, 0.15), PRO: Stakes(0.025, 0.1), LEGEND: Stakes(0.01, 0.03)}
ENDINGS = {
    ROOKIE: say("Pip slides the die across the table for you to keep. You knew what another roll was worth."),
    PRO: say("Tolly lifts the barrier and waves you through for free. Nobody has ever seen that before."),
    LEGEND: say("They retire the die and put it in a glass case, with your name under it. Maxine gives you a six."),
}
STEP_BY_ROLLS_LEFT = {1: "one-more", 2: "three"}


class DiceCourse(Course):
    acts = ACTS
    stakes = STAKES
    endings = ENDINGS

    def twist(self, setup: Setup) -> str:
        game = setup.game_as(DiceRules)
        die = {"sides": game.sides, "rolls": game.rolls}
        if game.contested:
            return say("A duel: {sides} sides, and up to {rolls} rolls.", **die)
        if game.cost:
            return say("For cash: {sides} sides, up to {rolls} rolls, and {fee} to roll on.", fee=game.fee, **die)
        return say("For cash: {sides} sides, and up to {rolls} rolls.", **die)

    def lesson_step(self, setup: Setup, verdict: Verdict) -> str:
        game = setup.game_as(DiceRules)
        if game.contested:
            return "duel"
        if game.cost:
            return "transfer"
        return STEP_BY_ROLLS_LEFT.get(game.rolls - int(verdict.position["roll"]), "five")
