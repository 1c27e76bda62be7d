"""Rules that a game offers by name, so that trying them takes one tap."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..core.messages import say
from ..core.setup import Setup
from ..core.strategies import EQUILIBRIUM


@dataclass(frozen=True)
class Preset:
    """`rules` has those that differ from the standard ones, and `pitch` says in a few words what they are."""

    name: str
    pitch: str
    rules: Mapping[str, Any] = field(default_factory=dict)

    def applied_to(self, setup: Setup) -> Setup:
        """These rules, with the same rival and seat if the new table has them."""
        game = type(setup.game).from_rules(self.rules)
        opponents = setup.opponents if setup.opponents in game.roster() else EQUILIBRIUM
        return Setup(game, opponents, setup.seat if setup.seat < game.seats else 0)


CLASSIC = Preset(say("Classic"), say("The standard rules"))
