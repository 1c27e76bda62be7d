"""Many rounds of a stopping game at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ..core.arrays import Floats
from ..core.tables import Row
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
        held = random.random((len(self.bars), rounds))
        fees = np.zeros_like(held)
        for seat, bars in enumerate(self.bars):
            playing = np.arange(rounds)
            draws = held[seat]
            for turn in range(1, len(bars) + 1):
                playing = playing.take(np.flatnonzero(self._going_on(seat, turn, draws, random)))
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

    def _going_on(self, seat: int, turn: int, draws: Floats, random: Generator) -> NDArray[np.bool_]:
        return np.asarray(draws < self.bars[seat, turn - 1])


class TableSimulator(StoppingSimulator):
    """For any strategy. The spans of `tables[seat][turn]` cover 0 to 1, each with its chance of stopping."""

    def __init__(self, tables: Sequence[Sequence[Row]], sides: int = 0, cost: float | None = None) -> None:
        # A bar is also the chance of going on, which measures the work.
        bars = [[sum((high - low) * (1 - chance) for low, high, chance in row) for row in rows] for rows in tables]
        super().__init__(np.array(bars), sides, cost)
        self._columns = [[np.array(row).T for row in rows] for rows in tables]

    def _going_on(self, seat: int, turn: int, draws: Floats, random: Generator) -> NDArray[np.bool_]:
        lows, _, chances = self._columns[seat][turn - 1]
        return np.asarray(random.random(len(draws)) >= chances[np.searchsorted(lows, draws, side="right") - 1])
