"""How worths are measured and written: as wins out of 100, or as dollars."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from .figures import money, number, percent
from .messages import say

TIE = 1e-9
"""Worths this close, as a share of the payoff range, are equal. A gap this small certifies an equilibrium."""


def digits_apart(first: float, second: float, least: int, tie: float = 1e-12) -> int:
    """The fewest decimals, from `least` up, at which two different numbers look different."""
    if abs(first - second) <= tie:
        return least
    return next((n for n in range(least, 12) if f"{first:.{n}f}" != f"{second:.{n}f}"), 12)


def plural(count: int, noun: str) -> str:
    """English alone: "3 rolls". Text that users read takes `say_count`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


@dataclass(frozen=True)
class Scale:
    """`span` is the payoff range, against which costs are graded."""

    span: float = 1.0
    cash: bool = False

    @property
    def factor(self) -> int:
        return 1 if self.cash else 100

    @property
    def digits(self) -> int:
        return 2 if self.cash else 1

    def figure(self, worth: float, digits: int | None = None, signed: bool = False) -> str:
        """A bare figure: "38.2" (out of 100) or "$4.25"."""
        write = money if self.cash else number
        return write(worth * self.factor, self.digits if digits is None else digits, signed)

    def show(self, worth: float, digits: int | None = None) -> str:
        """A worth that stands alone: "38.2%" or "$4.25"."""
        write = money if self.cash else percent
        return write(worth, self.digits if digits is None else digits)

    def quote(self, worth: float, digits: int | None = None) -> str:
        """A figure for a sentence. A chance is never rounded to impossible or certain: "under 1", "over 99.9"."""
        digits = self.digits if digits is None else digits
        figure = self.figure(worth, digits)
        if self.cash or not 0 < worth < 1 - 1e-15 or float(figure) not in (0, 100):
            return figure
        step = 10**-digits / self.factor
        if worth < 0.5:
            return say("under {figure}", figure=self.figure(step, digits))
        return say("over {figure}", figure=self.figure(1 - step, digits))

    def amount(self, difference: float) -> str:
        """A cost or a gain, never rounded away to nothing: "4.2 wins in 100" or "$0.25"."""
        figure = self.figure(difference, self.digits_apart(abs(difference), 0))
        return figure if self.cash else say("{figure} wins in 100", figure=figure)

    def digits_apart(self, first: float, second: float, least: int | None = None) -> int:
        least = self.digits if least is None else least
        return digits_apart(first * self.factor, second * self.factor, least, TIE * self.span * self.factor)

    def digits_for(self, worths: Sequence[float]) -> int:
        """Enough for a column in which no two different worths look the same."""
        return max((self.digits_apart(low, high) for low, high in pairwise(sorted(worths))), default=self.digits)

    def pair(self, first: float, second: float) -> tuple[str, str]:
        """Two figures that look equal exactly when they tie. Wins far apart are whole counts."""
        if abs(first - second) <= TIE * self.span:
            second = first
        digits = self.digits_apart(first, second, 0 if not self.cash and abs(first - second) >= 0.03 else None)
        return self.quote(first, digits), self.quote(second, digits)

    def total(self, amount: float) -> str:
        """A signed sum over rounds, in whole wins or in dollars: "+1.25" or "−$0.40"."""
        return self.figure(amount / self.factor, min(4, digits_apart(abs(amount), 0, 2, TIE)), signed=True)


WINS = Scale()
