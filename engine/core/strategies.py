"""Ways to play a game. Each has a name, which is its address in a URL, a cache and a database."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from .fields import Field, FieldKind, InputError
from .messages import listed, say
from .positions import View
from .rules import Action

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


class Strategies(ABC, Generic[View]):
    """The strategies that a game knows by name, and the form in which a person makes one."""

    solved: ClassVar[tuple[str, ...]] = (EQUILIBRIUM,)
    """The strategies that come from the solver, which a student may not enter as their own."""
    strategy_help: ClassVar[str] = ""
    """What the fields of `strategy_fields` mean."""

    @abstractmethod
    def roster(self) -> tuple[str, ...]:
        """The opponents on offer, the equilibrium first."""

    @abstractmethod
    def character(self, strategy: str) -> Character:
        """Who plays this way. Raises InputError for a name that means nothing under these rules."""

    @abstractmethod
    def choose(self, strategy: str, view: View) -> Mapping[Action, float]:
        """The chance of each action that the strategy might take."""

    def unknown_strategy(self, *also: str) -> InputError:
        """The error for a name that means nothing. `also` describes the names understood beyond the roster."""
        return InputError("opponents", say("Opponents must be {names}.", names=listed([*self.roster(), *also], "or")))

    def name_strategy(self, strategy: str) -> str:
        """A short phrase in lower case: "cutoff 0.6"."""
        return strategy

    def dial(self) -> Field | None:
        """A number from which a player can make an opponent of their own, named `<field name>-<number>`."""
        return None

    def strategy_fields(self) -> tuple[Field, ...]:
        """The form in which a person describes a strategy. A choice that is on the roster needs no other field."""
        return (Field("rule", say("Rule"), kind=FieldKind.CHOICE, choices=self.roster()),)

    def strategy_from(self, values: Sequence[Any]) -> str:
        """The name of the strategy with these values, one for each of `strategy_fields`."""
        return str(values[0])

    def strategy_values(self, strategy: str) -> Sequence[Any]:
        """The way back. Where the fields cannot say it exactly, as with a mixed strategy, it comes close."""
        return (strategy,)

    def read_strategy(self, typed: Mapping[str, str], prefix: str = "") -> str:
        """From a form whose inputs are named `prefix` + the field's name. Raises InputError."""
        values = [field.read(typed.get(prefix + field.name, "")) for field in self.strategy_fields()]
        return self.character(self.strategy_from(values)).key
