"""A run through the pot: tables small enough to count the lap on, from Brink to the sharps."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from ...coaching.coach import Verdict
from ...core.messages import listed, say, sentences
from ...core.positions import Position
from ...core.rules import Action
from ...core.setup import Setup
from ...core.strategies import EQUILIBRIUM
from ...teaching.run_course import Act, Course, Stakes, Tier
from ..opponents import ALL_BUT_ONE, LEAVE_TWO, MINIMUM
from ..solved import SolvedPot

ROOKIE, PRO, LEGEND = Tier
SMALLEST_START = 3  # Below this, the only choice is whether to bet it all.
WARM_UP_TARGET = 7  # A table for two is a newcomer's first if its target is no higher.
WARM_UP_STARTS = range(SMALLEST_START, 5)  # There are few bets, and the best is far ahead.

ACTS = (
    Act(
        "brink",
        title=say("The last chip"),
        rival=ALL_BUT_ONE,
        patter=say("I always leave one chip. It’s called manners."),
        beaten=say("Hey! That was my trick. You can’t use my trick."),
        habit=say("Brink bets all but one chip. Whoever is handed that last chip may go bust."),
        tables={
            ROOKIE: ("players=2&target=6", "players=2&target=7"),
            PRO: ("players=2&target=12", "players=2&target=16"),
            LEGEND: ("target=16", "target=20"),
        },
    ),
    Act(
        "brink-twins",
        title=say("Double trouble"),
        rival=ALL_BUT_ONE,
        patter=say("Meet my twin. He’s the reckless one."),
        beaten=say("We’re telling Mum."),
        habit=say("They all bet all but one chip. Count the ways in which that chip comes round to you."),
        tables={
            ROOKIE: ("target=10", "target=12"),
            PRO: ("target=16", "target=20"),
            LEGEND: ("target=30", "target=40"),
        },
    ),
    Act(
        "deuce",
        title=say("Two for the road"),
        rival=LEAVE_TWO,
        patter=say("I leave two chips. One would get lonely."),
        beaten=say("Second place. Honestly, it’s my favourite."),
        habit=say("Deuce bets all but two chips, and bets 1 from a pot of 2 or 1."),
        tables={
            ROOKIE: ("target=10", "target=12"),
            PRO: ("target=14", "target=16"),
            LEGEND: ("target=20", "target=24"),
        },
    ),
    Act(
        "penny",
        title=say("Small change"),
        rival=MINIMUM,
        patter=say("One chip, please. No, wait. Yes. One chip."),
        beaten=say("Goodness, what a rush. I must lie down."),
        habit=say("Penny bets one chip, every time, so you can tell just where the pot may get to."),
        tables={ROOKIE: ("target=6", "target=7"), PRO: ("target=7",), LEGEND: ("players=4&target=7", "target=8")},
        rounds=1,  # Her rounds are the longest.
    ),
    Act(
        "dash",
        title=say("The home straight"),
        rival="finish-from-51",
        patter=say("Is that the finish line? Hold my chips."),
        beaten=say("I peaked too early. I always peak too early."),
        habit=say("Dash bets all but one chip, but from a pot of 51 bets just enough to reach the target."),
        tables={ROOKIE: ("target=60",), PRO: ("target=70", "target=80"), LEGEND: ("target=100",)},
    ),
    Act(
        "professor",
        title=say("A famous rule"),
        rival="finish-from-67",
        patter=say("My rule is perfect. I marked the proof myself."),
        beaten=say("I shall mention you in a very small footnote."),
        habit=say("The Professor bets all but one chip, but from a pot of 67 bets just enough to reach the target."),
        tables={PRO: ("target=100",), LEGEND: ("target=100", "players=4&target=100")},
    ),
    Act(
        "sharps",
        title=say("The back room"),
        rival=EQUILIBRIUM,
        patter=say("Sit down, kid. We counted your lap before you came in."),
        beaten=say("Keep the chair. You’re one of us now."),
        habit=say("You have seen the sharps’ notes."),
        tables={ROOKIE: ("target=12",), PRO: ("target=15", "target=16"), LEGEND: ("target=20",)},
        rounds=3,
    ),
)
STAKES = {ROOKIE: Stakes(0.04, 0.15), PRO: Stakes(0.025, 0.08), LEGEND: Stakes(0.015, 0.04)}
ENDINGS = {
    ROOKIE: say("The sharps push back their chairs and nod. You saw the last chip coming, and stepped aside."),
    PRO: say("The Professor asks, very quietly, whether you would look over the proof."),
    LEGEND: say("The back room has a new rule: nobody plays you for chips. Brink leaves you one, out of respect."),
}


class PotCourse(Course):
    acts = ACTS
    stakes = STAKES
    endings = ENDINGS

    def twist(self, setup: Setup) -> str:
        game = setup.game_as(SolvedPot)
        return say("{players} players. Everyone wins at {target}.", players=game.players, target=game.target)

    def lesson_step(self, setup: Setup, verdict: Verdict) -> str:
        left = int(verdict.position["pot"]) - int(verdict.action)
        return {0: "all-in", 1: "finish"}.get(left, "danger")

    def habit(self, act: Act, setup: Setup) -> str:
        """Nobody could count a lap against the sharps without knowing their bets."""
        if act.rival != EQUILIBRIUM:
            return act.habit
        pots = listed(_unusual_bets(setup.game_as(SolvedPot)))
        return sentences(act.habit, say("They bet all but one chip, except at {pots}.", pots=pots))

    def openings(self, setup: Setup) -> Sequence[Setup]:
        return _every_start(setup)

    def answer_kind(self, position: Position, best: Action) -> str:
        return {1: "one", int(position["pot"]) - 1: "all but one"}.get(int(best), "between")


@lru_cache(maxsize=64)
def _every_start(setup: Setup) -> list[Setup]:
    game = setup.game_as(SolvedPot)
    warm_up = game.players == 2 and game.target <= WARM_UP_TARGET
    starts = WARM_UP_STARTS if warm_up else range(SMALLEST_START, game.target)
    return [replace(setup, game=replace(game, start_pot=start)) for start in starts]


def _unusual_bets(game: SolvedPot) -> Iterator[str]:
    """Where the sharps leave more than one chip. Neighbouring pots at which they leave the same are named together."""
    bets = game.policy(EQUILIBRIUM).argmax(axis=1).tolist()
    for left, stretch in groupby(range(game.target), key=lambda pot: pot - bets[pot]):
        first, *rest = stretch
        if left > 1 and rest:
            yield say("{first}–{last} (all but {left})", first=first, last=rest[-1], left=left)
        elif left > 1:
            yield say("{pot} (bet {bet})", pot=first, bet=bets[first])
