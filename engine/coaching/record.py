"""A past decision, as diagnosis, drills, progress and class results read it."""

from dataclasses import dataclass

from ..core.positions import Position
from ..core.rules import Action
from ..core.setup import Setup
from .accuracy import Score
from .coach import Verdict


@dataclass(frozen=True)
class Decision:
    """`share` is its cost over the payoff range, which is 0 for a best action."""

    setup: Setup
    position: Position
    action: Action
    share: float
    weight: float
    credit: float

    @staticmethod
    def of(setup: Setup, verdict: Verdict) -> "Decision":
        """The part of a verdict that is kept for analysis."""
        share = verdict.cost / setup.game.scale.span
        return Decision(setup, verdict.position, verdict.action, share, verdict.weight, verdict.credit)

    @property
    def score(self) -> Score:
        return Score.of(self.weight, self.credit)
