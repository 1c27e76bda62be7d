"""The one accuracy score: the average credit of unhinted decisions, weighted by how much each one tested."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from ..core.messages import Figure
from ..core.scale import TIE

SLOPPINESS = 0.05
"""A casual player picks an action with odds exp(−cost / SLOPPINESS), the cost being a share of the payoff range."""
CREDIT_DECAY = 0.04


def difficulty(shares: Iterable[float]) -> float:
    """The chance that the casual player goes wrong, given what each action would cost."""
    odds = [(share, math.exp(-share / SLOPPINESS)) for share in shares]
    return sum(odd for share, odd in odds if share > TIE) / sum(odd for _, odd in odds)


def weight(difficulty: float, share: float) -> float:
    """An easy choice weighs little, unless it is missed: then it weighs what it cost."""
    return max(difficulty, min(share, 1.0))


def credit(share: float) -> float:
    """The mark for a decision, from its cost as a share of the payoff range: 1 at no cost, falling towards 0."""
    return math.exp(-share / CREDIT_DECAY)


@dataclass(frozen=True)
class Score:
    """Sums over decisions, so that scores add up and a database can keep them."""

    decisions: int = 0
    weight: float = 0.0
    earned: float = 0.0
    weight_squared: float = 0.0

    @staticmethod
    def of(weight: float, credit: float) -> "Score":
        """The score of one decision. One with no weight does not count."""
        return Score(1, weight, weight * credit, weight**2) if weight else Score()

    def __add__(self, other: "Score") -> "Score":
        return Score(
            self.decisions + other.decisions,
            self.weight + other.weight,
            self.earned + other.earned,
            self.weight_squared + other.weight_squared,
        )

    def __sub__(self, other: "Score") -> "Score":
        return self + Score(-other.decisions, -other.weight, -other.earned, -other.weight_squared)

    @property
    def accuracy(self) -> float | None:
        """From 0 to 1, or None before any decision counts."""
        return min(1.0, max(0.0, self.earned / self.weight)) if self.weight > 0 else None

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% Wilson interval, with the weights turned into an effective number of decisions."""
        if self.accuracy is None:
            return 0.0, 1.0
        spread = 1.96**2 * self.weight_squared / self.weight**2
        middle = (self.accuracy + spread / 2) / (1 + spread)
        reach = math.sqrt(max(0, self.accuracy * (1 - self.accuracy)) * spread + spread**2 / 4) / (1 + spread)
        return max(0.0, middle - reach), min(1.0, middle + reach)

    @property
    def range(self) -> str:
        """The interval as text, rounded outwards: "45–60%"."""
        low, high = self.interval
        return Figure(f"{math.floor(100 * low)}–{math.ceil(100 * high)}%")

    @property
    def text(self) -> str:
        """The accuracy as text, rounded down so that only perfect play shows 100%."""
        return "–" if self.accuracy is None else Figure(f"{math.floor(100 * self.accuracy + 1e-9)}%")

    def __str__(self) -> str:
        return self.text
