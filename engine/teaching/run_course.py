"""What a game puts into its runs: the stages, who is met at each, and how strict each tier is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

from ..coaching.coach import Verdict
from ..core.messages import say
from ..core.positions import Position
from ..core.rules import Action
from ..core.setup import Setup


class Tier(IntEnum):
    """Winning one opens the next."""

    ROOKIE = 1
    PRO = 2
    LEGEND = 3

    @property
    def label(self) -> str:
        return {Tier.ROOKIE: say("Rookie"), Tier.PRO: say("Pro"), Tier.LEGEND: say("Legend")}[self]


@dataclass(frozen=True)
class Stakes:
    """Costs, as shares of the payoff range.

    A miss that costs less than `forgiven` takes no life. Deals are picked so that the cheapest bad call at the first
    decision costs from there to about `plainest`.
    """

    forgiven: float
    plainest: float


@dataclass(frozen=True)
class Act:
    """A stage as it is written. `rival` is a strategy, whose character gives the name and the face.

    `tables` has, for each tier that includes the act, the rules from which a run draws one, as an address spells them.
    Stored runs name their acts by `key`, so a key is never changed or taken away.
    """

    key: str
    title: str
    rival: str
    patter: str
    beaten: str
    habit: str
    tables: Mapping[Tier, Sequence[str]]
    rounds: int = 2


class Course(ABC):
    """The last of `acts` is the boss. `endings` has what is said to the winner of each tier."""

    acts: tuple[Act, ...]
    stakes: Mapping[Tier, Stakes]
    endings: Mapping[Tier, str]

    @abstractmethod
    def twist(self, setup: Setup) -> str:
        """A stage's rules, in one short line."""

    @abstractmethod
    def lesson_step(self, setup: Setup, verdict: Verdict) -> str:
        """The slug of the step that would have helped with this bad call."""

    def habit(self, act: Act, setup: Setup) -> str:
        """How the rival plays under these rules."""
        return act.habit

    def openings(self, setup: Setup) -> Sequence[Setup]:
        """The ways in which a round of this stage may open. Every position is worth the same in all of them."""
        return (setup,)

    def answer_kind(self, position: Position, best: Action) -> str:
        """Each kind of answer is right equally often, so that no one answer gets a player through."""
        return best
