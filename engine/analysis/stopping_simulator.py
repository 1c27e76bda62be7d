"""Many rounds of a stopping game at once."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ..core.arrays import Floats
from .simulator import Simulator


@dataclass(frozen=True)
class StoppingSimulator(Simulator):
    """A draw is a fraction, and stops if it reaches `bars[seat, turn]`.

    With `sides` the fraction is then read as a face, so a bar inside a face's range is a mixed strategy.
    `cost` makes it a game for cash, and without one the highest draw wins.
    """

    bars: Floats
    sides: int = 0
    cost: float | None = None

    @property
    def moves_per_round(self) -> float:
        return float(len(self.bars) + np.cumprod(self.bars, axis=1).sum())

    def play(self, rounds: int, random: Generator) -> Floats:
        held, fees = random.random((len(self.bars), rounds)), np.zeros((len(self.bars), rounds))
        for seat, bars in enumerate(self.bars):
            playing, draws = np.arange(rounds), held[seat]
            for turn, bar in enumerate(bars, 1):
                playing = playing.take(np.flatnonzero(draws < bar))
                held[seat][playing] = draws = random.random(len(playing))
                if self.cost:
                    fees[seat][playing] = turn * self.cost
        if self.sides:
            held *= self.sides
            np.floor(held, out=held)
            held += 1
        if self.cost is not None:
            return held - fees if self.cost else held
        winners = held == held.max(axis=0)
        return np.asarray(winners / winners.sum(axis=0), dtype=np.float64)
