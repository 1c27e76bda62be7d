"""How far a player has come in one game: their count of best calls, and the level that it earns."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import sub

from ..coaching.record import Decision
from ..core.messages import say, say_count
from .calls import TRICKY as TRICKY
from .calls import Calls, Mark
from .protocol import Teaching

RECENT = 20
"""How many of the latest calls the score counts."""


@dataclass(frozen=True)
class Rung:
    """Earned when `accuracy` is the share of best calls in a stretch of `count`. A `tricky` one skips obvious calls."""

    name: str
    count: int
    accuracy: float = 0
    changed_rules: bool = False
    tricky: bool = False

    @property
    def needed(self) -> int:
        return round(self.count * self.accuracy)

    def to_go(self, calls: Calls) -> int:
        """How many best calls in a row would earn it. It stays earned while the stretch is among `calls`."""
        wanted = (Mark.TRICKY if self.tricky else Mark.ANY) | (Mark.CHANGED_RULES if self.changed_rules else Mark.ANY)
        made = calls.outcomes(wanted)
        if sum(made[-self.count :]) >= self.needed:
            return 0
        totals = [0] * self.count + [0, *accumulate(made + [True] * self.needed)]
        in_stretch = map(sub, totals[self.count :], totals)
        return max(0, list(in_stretch).index(self.needed) - len(made))


LADDER = (
    Rung(say("Apprentice"), count=RECENT, accuracy=5 / RECENT),
    Rung(say("Contender"), count=RECENT, accuracy=16 / RECENT),
    Rung(say("Sharp"), count=RECENT, accuracy=19 / RECENT, tricky=True),
    Rung(say("Oddsmith"), count=12, accuracy=11 / 12, tricky=True, changed_rules=True),
)


@dataclass(frozen=True)
class Mastery:
    """`level` counts the rungs earned, out of `top`. `goal` says what the next one takes.

    Of the latest `calls`, `best` were best ones. `headway` runs from 0 to 1 on the way to the next level.
    """

    level: int
    name: str
    goal: str
    top: int = len(LADDER)
    best: int = 0
    calls: int = 0
    headway: float = 0.0

    @staticmethod
    def of(calls: Calls) -> "Mastery":
        """What those calls have earned."""
        recent = calls.outcomes()[-RECENT:]
        score = {"best": sum(recent), "calls": len(recent)}
        name: str = say("Newcomer")
        for level, rung in enumerate(LADDER):
            if to_go := rung.to_go(calls):
                return Mastery(level, name, _goal(rung, to_go), headway=1 - to_go / rung.needed, **score)
            name = rung.name
        goal = say("Top level: you play well even when the rules change.")
        return Mastery(len(LADDER), name, goal, headway=1.0, **score)

    @property
    def score(self) -> str:
        """The one score, in plain words."""
        if not self.calls:
            return say("No calls yet")
        return say_count("{best} of {count} best call", "{best} of {count} best calls", self.calls, best=self.best)


def mastery(kind: type[Teaching], decisions: Sequence[Decision]) -> Mastery:
    """The level that a player's decisions in one game have earned. They come oldest first."""
    return Mastery.of(Calls.of(decisions))


def _goal(rung: Rung, to_go: int) -> str:
    if rung.changed_rules:
        return say_count(
            "Get {count} more tricky call right under changed rules to reach {level}.",
            "Get {count} more tricky calls right under changed rules to reach {level}.",
            to_go,
            level=rung.name,
        )
    if rung.tricky:
        return say_count(
            "Get {count} more tricky call right to reach {level}.",
            "Get {count} more tricky calls right to reach {level}.",
            to_go,
            level=rung.name,
        )
    return say_count(
        "{count} more best call to reach {level}.", "{count} more best calls to reach {level}.", to_go, level=rung.name
    )
