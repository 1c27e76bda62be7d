"""The next lap: follow the coins once round the table, from your bet until the pot is yours again.

Unless you bet it all, you can lose only when the pot reaches you with one chip in it. So two counts say most of what
a bet is worth: its *returns*, when the pot comes back at all, and its *last chips*, when it comes back as one chip.

>>> from .chain import pure_policy
>>> lap = Laps([pure_policy([1, 1, 1, 1, 1])] * 2, seat=0).of(pot=3, bet=1)
>>> lap.back, lap.returns * lap.ways, lap.last_chip * lap.ways
({1: 0.25, 3: 0.5, 5: 0.25}, 4.0, 1.0)
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..core.arrays import Floats
from . import chain
from .chain import TIE, Policy

LAST_CHIP_WEIGHT = 2


@dataclass(frozen=True)
class Lap:
    """`back` is the chance of each pot that can come back. The lap is `even` if no rival mixes bets on the way.

    Then each of its `ways` is as likely as any other, and a chance times `ways` is a whole count.
    """

    pot: int
    bet: int
    coins: int
    back: Mapping[int, float]
    even: bool

    @property
    def ways(self) -> int:
        return 1 << self.coins

    @property
    def returns(self) -> float:
        return sum(self.back.values(), 0.0)

    @property
    def last_chip(self) -> float:
        return self.back.get(1, 0.0)

    @property
    def other_pots(self) -> Mapping[int, float]:
        return {pot: chance for pot, chance in self.back.items() if pot > 1}

    @property
    def all_in(self) -> bool:
        return self.bet == self.pot

    @property
    def score(self) -> float:
        """Its danger, which the lap rule keeps low: returns + 2 × last chips, as chances."""
        return self.returns + LAST_CHIP_WEIGHT * self.last_chip


class Laps:
    """The laps that `seat` can start. `rivals` are the other seats, in the order of their turns."""

    def __init__(self, policies: Sequence[Policy], seat: int) -> None:
        self.policies = policies
        self.coins = len(policies)
        self.target = len(policies[seat])
        self.rivals = [(seat + step) % self.coins for step in range(1, self.coins)]
        # Both are by the pot handed over, and are built backwards from the last rival.
        self._back = np.eye(self.target + 1)
        self._meets_mixing = np.zeros(self.target + 1, dtype=bool)
        for rival in reversed(self.rivals):
            moves = chain.transitions(policies[rival])
            self._back = moves @ self._back
            self._meets_mixing = moves @ self._meets_mixing > 0
            self._meets_mixing[:-1] |= np.count_nonzero(policies[rival], axis=1) > 1

    def of(self, pot: int, bet: int) -> Lap:
        handed = [pot - bet, min(pot + bet, self.target)]
        back = _in_play(self._back[handed].sum(axis=0) / 2)
        return Lap(pot, bet, self.coins, back, even=not self._meets_mixing[handed].any())

    def back_from(self, handed: int) -> dict[int, float]:
        """The chance of each pot that can come back, once this one is handed over."""
        return _in_play(self._back[min(handed, self.target)])

    def bets(self, rival: int, pot: int) -> dict[int, float]:
        """The chance of each bet that the rival in that seat makes at this pot."""
        row = self.policies[rival][pot]
        return {int(bet): float(row[bet]) for bet in np.flatnonzero(row)}

    def rule_bets(self, pot: int) -> list[int]:
        """The lap rule's choices: of the bets short of the whole pot, those with the lowest score."""
        scores = {bet: self.of(pot, bet).score for bet in range(1, max(pot, 2))}
        enough = min(scores.values()) + TIE
        return [bet for bet, score in scores.items() if score <= enough]


def _in_play(chances: Floats) -> dict[int, float]:
    return {pot: chance for pot, chance in enumerate(chances[1:-1].tolist(), 1) if chance}
