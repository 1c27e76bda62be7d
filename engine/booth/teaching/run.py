"""A run through the booth: three rivals to read, then more draws, more players, and the Ringmaster."""

from ...coaching.coach import Verdict
from ...core.messages import say
from ...core.setup import Setup
from ...core.strategies import EQUILIBRIUM
from ...teaching.run_course import Act, Course, Stakes, Tier
from ..opponents import AVERAGE_CHASER, FUSSY, NEVER_REDRAWS, RINGMASTER
from ..rules import KEEP

ROOKIE, PRO, LEGEND = Tier

ACTS = (
    Act(
        "stan",
        title=say("First come, first kept"),
        rival=NEVER_REDRAWS,
        patter=say("A second draw? I haven’t changed my mind since 1987."),
        beaten=say("I would think again, but it’s against my principles."),
        habit=say("Stan keeps his first number, however bad. You can afford to be less fussy."),
        tables={ROOKIE: ("draws=2",), PRO: ("draws=2", "draws=3"), LEGEND: ("players=3", "players=4")},
        rounds=3,
    ),
    Act(
        "avery",
        title=say("Above average"),
        rival=AVERAGE_CHASER,
        patter=say("On average, I’m unbeatable. I have a spreadsheet."),
        beaten=say("I’m calling you an outlier and deleting the row."),
        habit=say("Avery keeps whatever beats the average of drawing again. To win, aim a little higher."),
        tables={ROOKIE: ("draws=2",), PRO: ("draws=2",), LEGEND: ("draws=3", "players=3")},
        rounds=3,
    ),
    Act(
        "goldie",
        title=say("Just right"),
        rival=EQUILIBRIUM,
        patter=say("Not too greedy, not too meek. Do try to keep up."),
        beaten=say("Somebody has been sitting in my chair."),
        habit=say("Goldie has no weak spot. She throws back middling numbers, and so should you."),
        tables={ROOKIE: ("draws=2",), PRO: ("draws=2",), LEGEND: ("players=3", "players=4")},
        rounds=3,
    ),
    Act(
        "fay",
        title=say("Nothing but the best"),
        rival=FUSSY,
        patter=say("0.89? Take it away, and bring me a fresh one."),
        beaten=say("I should like to speak to the manager of luck."),
        habit=say("Fay throws back anything under 0.9, so she is often stuck with her last draw."),
        tables={ROOKIE: ("draws=2",), PRO: ("draws=3", "players=3"), LEGEND: ("draws=3", "draws=4")},
    ),
    Act(
        "extra-draw",
        title=say("Another go"),
        rival=AVERAGE_CHASER,
        patter=say("I’m back, with more draws and a bigger spreadsheet."),
        beaten=say("There must be a typo in column F."),
        habit=say("Avery still chases the average. The more draws you have left, the fussier you can be."),
        tables={ROOKIE: ("draws=3",), PRO: ("draws=3", "draws=4"), LEGEND: ("draws=4", "draws=5")},
    ),
    Act(
        "crowd",
        title=say("Full house"),
        rival=EQUILIBRIUM,
        patter=say("I brought my sisters. We’re all the clever one."),
        beaten=say("We have agreed that it was the youngest’s fault."),
        habit=say("You must beat every one of them, so a good number may not be good enough."),
        tables={
            ROOKIE: ("players=4", "players=5"),
            PRO: ("players=5", "players=6"),
            LEGEND: ("players=7", "players=8", "players=5&draws=3"),
        },
        rounds=3,
    ),
    Act(
        "ringmaster",
        title=say("The big top"),
        rival=RINGMASTER,
        patter=say("Roll up, roll up! Watch a challenger vanish!"),
        beaten=say("Take the hat. Mind the rabbit."),
        habit=say("He and his doubles keep 0.8 or more, on every draw. Lower your sights as your draws run out."),
        tables={
            ROOKIE: ("players=3&draws=3",),
            PRO: ("players=4&draws=3", "players=3&draws=4"),
            LEGEND: ("players=5&draws=4", "players=6&draws=3", "players=4&draws=4"),
        },
        rounds=3,
    ),
)
STAKES = {ROOKIE: Stakes(0.04, 0.18), PRO: Stakes(0.025, 0.1), LEGEND: Stakes(0.015, 0.05)}
ENDINGS = {
    ROOKIE: say("The curtain falls, and the Ringmaster hands you his hat. You knew when to keep and when to let go."),
    PRO: say("Your name goes up over the booth in light bulbs. Even Fay says that it will do."),
    LEGEND: say("The booth is yours. Years from now, Stan will still be telling people that he met you first."),
}


class BoothCourse(Course):
    acts = ACTS
    stakes = STAKES
    endings = ENDINGS

    def twist(self, setup: Setup) -> str:
        return say("{players} players, with up to {draws} draws each.", **setup.game.rules)

    def lesson_step(self, setup: Setup, verdict: Verdict) -> str:
        if setup.game != type(setup.game).from_rules({}):
            return "transfer"
        if setup.opponents in (NEVER_REDRAWS, FUSSY):
            return "fresh"
        return "winning" if verdict.action == KEEP else "indifference"
