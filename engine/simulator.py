"""What the simulation needs from a game: a way to play many rounds at once."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class Simulator(ABC):
    @property
    @abstractmethod
    def moves_per_round(self) -> float:
        """On average. It measures the work."""

    @abstractmethod
    def play(self, rounds: int, random: Generator) -> Floats:
        """The payoffs, as [seat, round]."""


@dataclass(frozen=True)
class StoppingSimulator(Simulator):
    """For the booth and the dice. A draw is a fraction, and stops if it reaches `bars[seat, turn]`.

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


@dataclass(frozen=True)
class LoopSimulator(Simulator):
    """One round at a time, for a game that brings nothing faster."""

    play_one: Callable[[Generator], tuple[float, ...]]

    @property
    def moves_per_round(self) -> float:
        return 1000.0  # A round in plain Python takes about as long as this many moves in numpy.

    def play(self, rounds: int, random: Generator) -> Floats:
        return np.array([self.play_one(random) for _ in range(rounds)]).T
