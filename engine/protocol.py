"""What a game must provide. The coach, the ledger and every page are written against this alone.

What it may add is in `engine.extras`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, Generic, Self, TypeVar

from engine.chart import Chart
from engine.deal import Deal
from engine.extras import Extras
from engine.fields import Field, InputError, read_fields
from engine.scale import Scale, listed

State = TypeVar("State")
View = TypeVar("View")

Action = str
Position = Mapping[str, float]
"""A decision without its history, in the names of `position_fields`, such as {"roll": 2, "face": 5}."""
Lineup = tuple[str, ...]
"""The name of the strategy in each seat."""

EQUILIBRIUM = "equilibrium"


@dataclass(frozen=True)
class Character:
    """A strategy as players meet it. `key` is its canonical name, and `look` picks its face."""

    key: str
    name: str
    look: str
    thinks: str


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


class Analysis(ABC, Generic[View]):
    """One seat's exact prospects against fixed opponents, playing on perfectly. It is only ever given Views."""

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
        """Why `action` is or is not best, with this position's numbers."""

    @abstractmethod
    def nudge(self, view: View) -> str:
        """A question that points the way and gives nothing away."""

    @abstractmethod
    def pictures(self, view: View, action: Action) -> Sequence[Chart]: ...


class Game(Extras, ABC, Generic[State, View]):
    """A frozen dataclass whose fields are its rules. States and Views are immutable. Seats count from 0."""

    key: ClassVar[str]
    title: ClassVar[str]
    tagline: ClassVar[str]
    rule_fields: ClassVar[tuple[Field, ...]]
    seat_names: ClassVar[tuple[str, ...]] = ()
    """Given only where seats differ, so that a player may want to choose one."""
    solved: ClassVar[tuple[str, ...]] = (EQUILIBRIUM,)
    """The strategies that come from the solver, which a student may not enter as their own."""

    # Rules

    @classmethod
    def solvable_fields(cls) -> tuple[Field, ...]:
        """The rules that `solve` accepts, which may reach further than those that can be played."""
        return cls.rule_fields

    @classmethod
    def from_rules(cls, rules: Mapping[str, Any]) -> Self:
        return cls(**rules)

    @classmethod
    def read(cls, typed: Mapping[str, str]) -> Self:
        return cls.from_rules(read_fields(cls.rule_fields, typed))

    @property
    def rules(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in self.rule_fields}

    @property
    @abstractmethod
    def seats(self) -> int: ...

    @property
    def scale(self) -> Scale:
        return Scale()

    @property
    def contested(self) -> bool:
        """Whether one seat's play can change another's payoff."""
        return True

    @property
    def zero_sum(self) -> bool:
        """Whether the payoffs always add up to the same total."""
        return False

    def rule_inputs(self) -> tuple[Field, ...]:
        """The rule fields for a form, with the ranges that the other rules leave them."""
        return self.rule_fields

    @abstractmethod
    def describe(self) -> str:
        """The rules, in two or three lines."""

    # Play

    @abstractmethod
    def start(self, deal: Deal) -> State: ...

    @abstractmethod
    def to_move(self, state: State) -> tuple[int, ...]:
        """The seats that may move now: several if they play side by side, none once the round is over."""

    @abstractmethod
    def view(self, state: State, seat: int) -> View:
        """Only what that seat may know."""

    @abstractmethod
    def actions(self, view: View) -> Sequence[Action]:
        """Empty unless the view's seat is to move."""

    @abstractmethod
    def play(self, state: State, seat: int, action: Action, deal: Deal) -> State: ...

    @abstractmethod
    def payoffs(self, state: State) -> tuple[float, ...]: ...

    def read_action(self, view: View, text: str) -> Action:
        return str(Field("action", "Your move", kind="choice", choices=tuple(self.actions(view))).read(text))

    @abstractmethod
    def name_actions(self, actions: Sequence[Action]) -> str:
        """Alternatives as an order in lower case: "draw again", "bet 3 or 11"."""

    # Positions

    @abstractmethod
    def position_fields(self) -> tuple[Field, ...]: ...

    @abstractmethod
    def position(self, view: View) -> Position: ...

    @abstractmethod
    def view_at(self, position: Position, seat: int) -> View: ...

    @abstractmethod
    def start_at(self, position: Position, seat: int, deal: Deal) -> State:
        """A round in which `seat` faces `position`."""

    @abstractmethod
    def name_position(self, position: Position) -> str:
        """A phrase in lower case: "a 5 on roll 2"."""

    def read_position(self, typed: Mapping[str, str]) -> Position:
        return {field.name: field.read(typed.get(field.name, "")) for field in self.position_fields()}

    # Strategies, which go by name so that they fit in a URL, a cache key and a database

    @abstractmethod
    def roster(self) -> tuple[str, ...]:
        """The opponents on offer, the equilibrium first."""

    @abstractmethod
    def character(self, strategy: str) -> Character:
        """Raises InputError for a name that means nothing under these rules."""

    @abstractmethod
    def choose(self, strategy: str, view: View) -> Mapping[Action, float]:
        """The chance of each action that the strategy might take."""

    @abstractmethod
    def worths(self, lineup: Lineup) -> tuple[float, ...]:
        """Each seat's exact expected payoff."""

    @abstractmethod
    def gap(self, strategy: str) -> float:
        """The most that one player can gain, from any position, by leaving a strategy that all follow."""

    @abstractmethod
    def solve(self, patience: Patience | None = None) -> Solution: ...

    @abstractmethod
    def build_analysis(self, lineup: Lineup, seat: int) -> Analysis[View]: ...

    def analyse(self, opponents: str | Lineup = EQUILIBRIUM, seat: int = 0) -> Analysis[View]:
        """The best reply to one strategy in every other seat, or to a lineup, whose entry for `seat` is ignored."""
        return _analysis(self, (opponents,) * self.seats if isinstance(opponents, str) else opponents, seat)

    def unknown_strategy(self, *also: str) -> InputError:
        """`also` describes the names that are understood beyond the roster."""
        return InputError("opponents", f"Opponents must be {listed([*self.roster(), *also], 'or')}.")


AnyGame = Game[Any, Any]


@lru_cache(maxsize=256)
def _analysis(game: AnyGame, lineup: Lineup, seat: int) -> Analysis[Any]:
    return game.build_analysis(lineup, seat)
