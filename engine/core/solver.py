"""What is known exactly about a game: worths, an equilibrium, and the analysis that the coach reads."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic

from .chart import Chart
from .fields import InputError
from .messages import say
from .positions import State, View
from .rules import Action, Rules
from .scale import TIE
from .strategies import EQUILIBRIUM, Lineup, Strategies
from .tree import Tree
from .workings import Part, Step, Workings


@dataclass(frozen=True)
class Solution:
    """An equilibrium, or the nearest that was found. `strategy` is ready for JSON, and `rows` for reading."""

    strategy: Any
    values: tuple[float, ...]
    gap: float
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    exact: str = ""


@dataclass(frozen=True)
class Patience:
    """How long a slow solver may search, and where it reports progress."""

    seconds: float = 60
    report: Callable[[str], None] = lambda _: None


@dataclass(frozen=True)
class Counts:
    """Chances that explain the worths: for each action, one under each key of `labels`."""

    labels: Mapping[str, str]
    by_action: Mapping[Action, Mapping[str, float]]


class Analysis(ABC, Generic[View]):
    """One seat's exact prospects against fixed opponents, playing on perfectly. It is only ever given views."""

    @property
    @abstractmethod
    def start_worth(self) -> float:
        """The worth of the seat before anything is dealt."""

    @abstractmethod
    def values(self, view: View) -> dict[Action, float]:
        """The worth of each action, leaving out what is `settled`."""

    @abstractmethod
    def waiting_worth(self, view: View) -> float:
        """The worth, in an unfinished round, of a view in which this seat has nothing to decide."""

    def settled(self, view: View) -> float:
        """The part of the payoff that no decision can now change, such as fees already paid."""
        return 0.0

    @abstractmethod
    def explain(self, view: View, action: Action) -> str:
        """Why `action` is or is not best, with this position's numbers. It does not give away the `rule`."""

    def rule(self, view: View) -> str:
        """The general rule that settles positions like this one, for a player who is not still to discover it."""
        return ""

    @abstractmethod
    def nudge(self, view: View) -> str:
        """A question that points the way and gives nothing away."""

    @abstractmethod
    def pictures(self, view: View, action: Action) -> Sequence[Chart]:
        """Charts that show why `action` is or is not best."""

    def trees(self, view: View, action: Action) -> Sequence[Tree]:
        """Trees that show why `action` is or is not best. They come side by side, before the charts."""
        return ()

    def counts(self, view: View) -> Mapping[str, Counts]:
        """What a player could count before choosing, by a name for JSON."""
        return {}

    def bare_pictures(self, view: View, action: Action) -> Sequence[Chart]:
        """Charts of this position alone, from which the `rule` cannot be read."""
        return self.pictures(view, action)

    def work_out(self, view: View, action: Action) -> Workings:
        """Where the worths come from, step by step, without stating the `rule`. By default it is just the reason."""
        return Workings((Part(say("The reason"), (Step(self.explain(view, action)),)),))

    def working(self, view: View, action: Action) -> object | None:
        """The numbers that the game's algebra shows under the pictures, if it has any."""
        return None


class Solver(Rules[State, View], Strategies[View]):
    """Rules and strategies, with what they are worth."""

    @abstractmethod
    def worths(self, lineup: Lineup) -> tuple[float, ...]:
        """Each seat's exact expected payoff."""

    @abstractmethod
    def gap(self, strategy: str) -> float:
        """The most that one player can gain, from any position, by leaving a strategy that all follow."""

    @abstractmethod
    def solve(self, patience: Patience | None = None) -> Solution:
        """An equilibrium, with the gap that certifies it."""

    @abstractmethod
    def build_analysis(self, lineup: Lineup, seat: int) -> Analysis[View]:
        """Works out what `analyse` returns and remembers."""

    def analyse(self, opponents: str | Lineup = EQUILIBRIUM, seat: int = 0) -> Analysis[View]:
        """The best reply to one strategy in every other seat, or to a lineup, whose entry for `seat` is ignored."""
        return _analysis(self, (opponents,) * self.seats if isinstance(opponents, str) else opponents, seat)

    def best_reply(self, lineup: Lineup, seat: int) -> str:
        """The name of a strategy that earns `seat` the most against the rest of the lineup.

        By default it is looked for on the roster. Raises InputError if it is not there.
        """
        enough = self.analyse(lineup, seat).start_worth - TIE * self.scale.span
        for strategy in self.roster():
            if self.worths((*lineup[:seat], strategy, *lineup[seat + 1 :]))[seat] >= enough:
                return strategy
        raise InputError("opponents", say("This game has no name for the best reply to these opponents."))


AnySolver = Solver[Any, Any]


@lru_cache(maxsize=256)
def _analysis(game: AnySolver, lineup: Lineup, seat: int) -> Analysis[Any]:
    return game.build_analysis(lineup, seat)
