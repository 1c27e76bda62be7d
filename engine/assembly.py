"""`Game` joins the protocols. Shared code asks for the one that it needs, and only the whole product for all."""

from typing import Any

from .analysis.critique import Critique
from .analysis.measurable import Measurable
from .core.positions import State, View
from .core.stopping import Hands, HandView, StoppingRules
from .core.strategies import Lineup
from .teaching.protocol import Teaching


class Game(Measurable[State, View], Teaching):
    """Rules and a solver are required. Every default for measuring and for teaching works."""

    def critique(self, lineup: Lineup, seat: int) -> Critique:
        return self.lab().critique(lineup, seat)


class StoppingGame(StoppingRules, Game[Hands, HandView]):
    """A game in which each seat draws for itself until it stops."""


AnyGame = Game[Any, Any]
