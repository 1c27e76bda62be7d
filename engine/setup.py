"""A game with its rules, the opponents and the player's seat: everything that a play URL says."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any
from urllib.parse import parse_qsl, urlencode

from engine.fields import Field, read_fields
from engine.protocol import EQUILIBRIUM, Analysis, AnyGame, Character
from engine.registry import GAMES


def seat_field(game: AnyGame) -> Field:
    return Field("seat", "Your seat", 1, game.seats)


@dataclass(frozen=True)
class Setup:
    game: AnyGame
    opponents: str = EQUILIBRIUM
    seat: int = 0

    @staticmethod
    def read(kind: type[AnyGame], typed: Mapping[str, str]) -> "Setup":
        """From a query, a form or flags. Raises InputError."""
        game = kind.read(typed)
        opponents, dial = typed.get("opponents", "").strip().lower() or EQUILIBRIUM, game.dial()
        if dial and typed.get(dial.name, "").strip() and typed.get("dial_unless_changed") == opponents:
            opponents = dial.name  # Without JavaScript, typing a number does not tick the robot.
        if dial and opponents == dial.name:
            opponents += f"-{dial.read(typed.get(dial.name, '')):.12f}"
        seat = read_fields([seat_field(game)], typed).get("seat", 1)
        return Setup(game, game.character(opponents).key, seat - 1)

    @staticmethod
    @lru_cache(maxsize=512)
    def from_key(key: str) -> "Setup":
        game, _, query = key.partition("?")
        return Setup.read(GAMES[game], dict(parse_qsl(query)))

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
        """How it differs from the standard game, as a sentence, or nothing."""
        changed = ", ".join(f"{name} {text}" for name, text in self.query.items())
        return f"With {changed}." if changed else ""

    @property
    def rules_in_brief(self) -> str:
        """Every rule on one line: "Players: 2 · Draws: 2"."""
        return " · ".join(
            f"{field.label}: {field.show(self.game.rules[field.name])}" for field in self.game.rule_fields
        )

    def for_seat(self, seat: int) -> "Setup":
        return self if seat == self.seat else Setup(self.game, self.opponents, seat)

    @property
    def analysis(self) -> Analysis[Any]:
        return self.game.analyse(self.opponents, self.seat)

    @cached_property
    def character(self) -> Character:
        return self.game.character(self.opponents)

    @property
    def parameters(self) -> dict[str, str]:
        """Every rule, the opponents and the seat, as a form spells them."""
        values = self.game.rules | {"opponents": self.opponents, "seat": self.seat + 1}
        return {name: value if isinstance(value, str) else f"{value:.15g}" for name, value in values.items()}
