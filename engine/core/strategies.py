"""Ways to play a game. A strategy is a value, and its name is its address in a URL, a cache and a database."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from .fields import Field, FieldKind, InputError
from .messages import listed, say
from .positions import Position, View
from .rules import Action
from .tables import check_length, is_table, name_table

Lineup = tuple[str, ...]
"""The name of the strategy in each seat."""

Choose = Callable[[Position], Mapping[Action, float]]
"""A function from a position to the chance of each action. The actions are legal, and the chances add up to 1."""

EQUILIBRIUM = "equilibrium"
LONGEST_PASTED = 6000
"""In characters. A pasted strategy travels in addresses, which servers and proxies keep short."""


class UnknownStrategyError(InputError):
    """A name that means nothing under these rules. `names` lists those that do."""

    def __init__(self, names: str) -> None:
        super().__init__("opponents", say("Opponents must be {names}.", names=names))
        self.names = names

    def as_own(self, field: str) -> InputError:
        """The same refusal, for a strategy that is not given as the opponents."""
        return InputError(field, say("The strategy must be {names}.", names=self.names))


@dataclass(frozen=True)
class Character:
    """A strategy as players meet it. `key` is its canonical name, and `look` picks its face."""

    key: str
    name: str
    look: str
    thinks: str


def table_character(strategy: str) -> Character:
    """Who plays the table that has this canonical name."""
    thinks = say("Follows {table} to the letter, whoever wrote it.", table=name_table(strategy))
    return Character(strategy, say("Tabby"), "robot", thinks)


@dataclass(frozen=True)
class Strategy(Generic[View]):
    """A way to play: a view goes in, and the chance of each action comes out. `name` is only its address."""

    game: "Strategies[View]"
    name: str

    def __call__(self, view: View) -> Mapping[Action, float]:
        return self.game.choose(self.name, view)

    def __str__(self) -> str:
        return self.name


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

    def strategy(self, name: str) -> Strategy[View]:
        """The strategy at this address: an opponent on the roster, a rule or a table. Raises InputError."""
        return Strategy(self, self.character(name).key)

    def tabulate(self, choose: Choose) -> str:
        """Asks `choose` about every position, once and for all, and returns the name of the table of its answers.

        A table that is also a plain rule gets that rule's name. Raises InputError if the game has no tables.
        """
        names = listed(self.roster(), "or")
        raise InputError("opponents", say("This game cannot turn a function into a table. Use {names}.", names=names))

    def unknown_strategy(self, *also: str) -> InputError:
        """The error for a name that means nothing. `also` describes the names understood beyond the roster."""
        return UnknownStrategyError(listed([*self.roster(), *also], "or"))

    def name_strategy(self, strategy: str) -> str:
        """A short phrase in lower case: "cutoff 0.6"."""
        return say("equilibrium") if strategy == EQUILIBRIUM else strategy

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
        """From a form whose inputs are named `prefix` + the field's name. Raises InputError.

        A strategy pasted into `prefix` + "text" wins over the fields.
        """
        if pasted := typed.get(prefix + "text", "").strip():
            return self.read_pasted(pasted, "text")
        values = [field.read(typed.get(prefix + field.name, "")) for field in self.strategy_fields()]
        return self.character(self.strategy_from(values)).key

    def read_pasted(self, text: str, field: str) -> str:
        """The canonical name in `text`, ignoring line breaks, capitals and quotes. Raises InputError for `field`."""
        name = "".join(text.split()).strip("'\"`‘’“”").lower()
        try:
            if is_table(name):
                check_length(name, LONGEST_PASTED)
            return self.character(name).key
        except UnknownStrategyError as error:
            raise error.as_own(field) from error
        except InputError as error:
            raise InputError(field, error.message) from error
