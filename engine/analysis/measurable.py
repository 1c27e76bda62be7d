"""What simulations, tournaments and trials ask of a game. Every default works, and a game overrides it to do better."""

from collections import Counter
from typing import Any

from ..core.positions import State, View
from ..core.solver import Solver
from ..core.strategies import Lineup
from .critique import Critique
from .opposition import Opposition
from .simulator import LoopSimulator, Simulator


class Measurable(Solver[State, View]):
    def simulator(self, lineup: Lineup) -> Simulator:
        """Plays this lineup's rounds. By default, one at a time."""
        return LoopSimulator(self, lineup)

    def opposition(self, entries: Counter[str]) -> Opposition[Any]:
        """These strategies, with how many entered each, taken as one opponent."""
        return Opposition(self, entries)

    def critique(self, lineup: Lineup, seat: int) -> Critique:
        """Where that seat's strategy falls short of its best reply. By default, nothing is named."""
        return Critique()


AnyMeasurable = Measurable[Any, Any]
