"""How far a player has come in one game: their count of best calls, and the level that it earns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate
from operator import sub

from ..coaching.record import Decision
from ..core.messages import say, say_as, say_count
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

    @cached_property
    def needed(self) -> int:
        return round(self.count * self.accuracy)

    @cached_property
    def _wanted(self) -> Mark:
        return (Mark.TRICKY if self.tricky else Mark.ANY) | (Mark.CHANGED_RULES if self.changed_rules else Mark.ANY)

    def counted(self, calls: Calls) -> list[bool]:
        """Whether each call that counts towards it was a best one, oldest first."""
        return calls.outcomes(self._wanted)

    def held(self, made: list[bool]) -> int:
        """The best calls in the latest stretch. A slip takes away one at most."""
        return sum(made[-self.count :])

    def to_go(self, made: list[bool]) -> int:
        """How many best calls in a row would earn it. It stays earned while the stretch is among those `made`."""
        if self.held(made) >= self.needed:
            return 0
        totals = [0] * self.count + [0, *accumulate(made + [True] * self.needed)]
        in_stretch = map(sub, totals[self.count :], totals)
        return max(0, list(in_stretch).index(self.needed) - len(made))


LADDER = (
    Rung(say("Apprentice"), count=RECENT, accuracy=5 / RECENT),
    Rung(say("Contender"), count=RECENT, accuracy=16 / RECENT),
    Rung(say_as("a level", "Sharp"), count=RECENT, accuracy=19 / RECENT, tricky=True),
    Rung(say_as("the top level", "Oddsmith"), count=12, accuracy=11 / 12, tricky=True, changed_rules=True),
)


@dataclass(frozen=True)
class Mastery:
    """`level` counts the rungs earned, out of `top`. `goal` says what the next one takes.

    Of the latest `calls`, `best` were best ones, and `older` says that there were calls before those.
    `headway` is the share of the next level's best calls that the latest stretch holds.
    """

    level: int
    name: str
    goal: str
    top: int = len(LADDER)
    best: int = 0
    calls: int = 0
    headway: float = 0.0
    older: bool = False

    @staticmethod
    def of(calls: Calls) -> "Mastery":
        """What those calls have earned."""
        recent = calls.outcomes()[-RECENT:]
        scored = partial(Mastery, best=sum(recent), calls=len(recent), older=len(calls.marks) > RECENT)
        name: str = say("Newcomer")
        for level, rung in enumerate(LADDER):
            made = rung.counted(calls)
            if to_go := rung.to_go(made):
                held = rung.held(made)
                # Where slips must first drop out of the stretch, a bare count to go would leap without a reason.
                goal = _goal(rung, to_go) if held + to_go == rung.needed else _terms(rung, held)
                return scored(level, name, goal, headway=held / rung.needed)
            name = rung.name
        goal = say("Top level: you play well even when the rules change.")
        return scored(len(LADDER), name, goal, headway=1.0)

    @property
    def score(self) -> str:
        """The one score, in plain words."""
        if not self.calls:
            return say("No calls yet")
        if self.older:
            return say("Last {calls} calls: {best} best", calls=self.calls, best=self.best)
        return say_count("{best} of {count} best call", "{best} of {count} best calls", self.calls, best=self.best)


def mastery(kind: type[Teaching], decisions: Sequence[Decision]) -> Mastery:
    """The level that a player's decisions in one game have earned. They come oldest first."""
    return Mastery.of(Calls.of(decisions))


def _terms(rung: Rung, held: int) -> str:
    figures = {"level": rung.name, "needed": rung.needed, "stretch": rung.count, "held": held}
    if rung.changed_rules:
        return say(
            "{level} takes {needed} right in your last {stretch} tricky calls under changed rules. You have {held}.",
            **figures,
        )
    if rung.tricky:
        return say("{level} takes {needed} right in your last {stretch} tricky calls. You have {held}.", **figures)
    return say("{level} takes {needed} right in your last {stretch} calls. You have {held}.", **figures)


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
