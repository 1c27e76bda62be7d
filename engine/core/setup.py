"""A game with its rules, the opponents and the player's seat: everything that a play URL says."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlencode

from .fields import Field, read_fields
from .messages import listed, say
from .registry import REGISTERED
from .rules import AnyRules
from .solver import Analysis, AnySolver
from .strategies import EQUILIBRIUM, Character
from .tables import is_table

Part = TypeVar("Part")


def seat_field(game: AnyRules) -> Field:
    """The input for a seat, counted from 1."""
    return Field("seat", say("Your seat"), 1, game.seats)


@dataclass(frozen=True)
class Setup:
    """`opponents` names the strategy in every other seat, and `seat` counts from 0."""

    game: AnySolver
    opponents: str = EQUILIBRIUM
    seat: int = 0

    @staticmethod
    def read(kind: type[AnySolver], typed: Mapping[str, str]) -> "Setup":
        """From a query, a form or flags, in which `pasted` wins over `opponents`. Raises InputError."""
        game = kind.read(typed)
        opponents = _read_opponents(game, typed)
        seat = read_fields([seat_field(game)], typed).get("seat", 1)
        return Setup(game, opponents, seat - 1)

    @staticmethod
    @lru_cache(maxsize=512)
    def from_key(key: str) -> "Setup":
        """The way back from `key`."""
        game, _, query = key.partition("?")
        return Setup.read(REGISTERED[game], dict(parse_qsl(query)))

    @cached_property
    def key(self) -> str:
        """The stored form. It spells out every rule, so that it outlives a change of defaults."""
        return f"{self.game.key}?{urlencode(self.parameters)}"

    @cached_property
    def query(self) -> dict[str, str]:
        """The parameters that differ from the standard game, for links."""
        standard = Setup(type(self.game).from_rules({})).parameters
        return {name: text for name, text in self.parameters.items() if text != standard[name]}

    @property
    def company(self) -> dict[str, str]:
        """The part of `query` that is not a rule: the opponents and the seat."""
        return {name: text for name, text in self.query.items() if name not in self.game.rules}

    @property
    def changes(self) -> str:
        """How it differs from the standard game, or nothing: "Mode: duel · Opponents: Cash"."""
        changed = [self._name_rule(field) for field in self.game.rule_fields if field.name in self.query]
        if "opponents" in self.query:
            changed.append(say("Opponents: {name}", name=self.character.name))
        if "seat" in self.query:
            changed.append(say("Seat: {seat}", seat=self.seat + 1))
        return say("{changes}.", changes=listed(changed, " · ")) if changed else ""

    @property
    def rules_in_brief(self) -> str:
        """Every rule on one line: "Players: 2 · Draws: 2"."""
        return listed(map(self._name_rule, self.game.rule_fields), " · ")

    def _name_rule(self, field: Field) -> str:
        return say("{rule}: {value}", rule=field.label, value=field.show(self.game.rules[field.name]))

    def game_as(self, protocol: type[Part]) -> Part:
        """The game, for a caller that needs more of it than its rules and solver."""
        if not isinstance(self.game, protocol):
            raise TypeError(f"{self.game!r} is no {protocol.__name__}.")
        return self.game

    def analysis_as(self, kind: type[Part]) -> Part:
        """The analysis, for a game's own code, which knows its class."""
        analysis = self.analysis
        if not isinstance(analysis, kind):
            raise TypeError(f"{analysis!r} is no {kind.__name__}.")
        return analysis

    def for_seat(self, seat: int) -> "Setup":
        """The same game and opponents, from another seat."""
        return self if seat == self.seat else _shared_setup(self.game, self.opponents, seat)

    @property
    def analysis(self) -> Analysis[Any]:
        """The player's exact prospects against these opponents."""
        return self.game.analyse(self.opponents, self.seat)

    @cached_property
    def character(self) -> Character:
        """Who the opponents are."""
        return self.game.character(self.opponents)

    @property
    def parameters(self) -> dict[str, str]:
        """Every rule, the opponents and the seat, as a form spells them."""
        values = self.game.rules | {"opponents": self.opponents, "seat": self.seat + 1}
        return {name: value if isinstance(value, str) else f"{value:.15g}" for name, value in values.items()}


@lru_cache(maxsize=256)
def _shared_setup(game: AnySolver, opponents: str, seat: int) -> Setup:
    """So that what it works out about itself is worked out once."""
    return Setup(game, opponents, seat)


def _read_opponents(game: AnySolver, typed: Mapping[str, str]) -> str:
    if pasted := typed.get("pasted", "").strip():
        return game.read_pasted(pasted, "pasted")
    opponents = typed.get("opponents", "").strip().lower() or EQUILIBRIUM
    dial = game.dial()
    if dial and typed.get(dial.name, "").strip() and typed.get("dial_unless_changed") == opponents:
        opponents = dial.name  # Without JavaScript, typing a number does not tick the robot.
    if dial and opponents == dial.name:
        opponents += f"-{dial.read(typed.get(dial.name, '')):.12f}"
    return game.read_pasted(opponents, "opponents") if is_table(opponents) else game.character(opponents).key
