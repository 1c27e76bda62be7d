"""One position of the dice, with all the numbers that its words, pictures and workings are made from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..core.arrays import Floats
from ..core.gamble import Gamble, Outcome
from ..core.scale import TIE, Scale
from .bank_rule import BankTable, Plan, endings


@dataclass(frozen=True)
class BankOrRoll:
    """The `face` showing on roll `turn`, where `plan` is the best for these `prizes`. Only a duel has a `rival`."""

    face: int
    turn: int
    prizes: Sequence[float]
    cost: float
    scale: Scale
    plan: Plan
    rival: BankTable

    @property
    def sides(self) -> int:
        return len(self.prizes)

    @property
    def rolls(self) -> int:
        return len(self.plan.worths)

    @property
    def left(self) -> int:
        return self.rolls - self.turn

    @property
    def duel(self) -> bool:
        return not self.scale.cash

    @property
    def bank(self) -> float:
        return self.prizes[self.face - 1]

    @property
    def roll(self) -> float:
        return self.roll_with(self.left)

    @property
    def roll_later(self) -> float | None:
        """The worth of rolling on after the next roll, or None if that roll is the last."""
        return self.roll_with(self.left - 1) if self.left > 1 else None

    @property
    def tied(self) -> bool:
        return abs(self.bank - self.roll) <= TIE * self.scale.span

    def roll_with(self, left: int) -> float:
        """The worth of rolling on with this many rolls left, after fees."""
        return self.plan.worths[-left] - self.cost

    def gamble(self) -> Gamble:
        """Rolling on and playing perfectly, beside banking."""
        chances = endings(self.plan.rule[self.turn :], self.sides)
        fees = self.cost * np.arange(1, self.left + 1)[:, None]
        changes = np.array(self.prizes) - self.bank - fees
        return Gamble(self.bank, self._outcome(chances, changes), self._outcome(chances, -changes), self.scale)

    def _outcome(self, chances: Floats, changes: Floats) -> Outcome:
        counted = chances * (changes > TIE * self.cost)  # Fees that add up to a whole dollar may miss it by a hair.
        return Outcome.totalling(float((counted * changes).sum()), float(counted.sum()))
