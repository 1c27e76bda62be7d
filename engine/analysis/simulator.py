"""What the simulation needs from a game: a way to play many rounds at once."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ..core.arrays import Floats
from ..core.deal import QuickDeal, pick
from ..core.solver import AnySolver
from ..core.strategies import Lineup


class Simulator(ABC):
    @property
    @abstractmethod
    def moves_per_round(self) -> float:
        """On average. It measures the work."""

    def work(self, rounds: int) -> float:
        """About how long that many rounds take, in moves."""
        return rounds * self.moves_per_round

    @abstractmethod
    def play(self, rounds: int, random: Generator) -> Floats:
        """The payoffs, as [seat, round]."""


@dataclass(frozen=True)
class LoopSimulator(Simulator):
    """One round at a time, for a game that brings nothing faster."""

    game: AnySolver
    lineup: Lineup

    @property
    def moves_per_round(self) -> float:
        return 1000.0  # A round in plain Python takes about as long as this many moves in numpy.

    def play(self, rounds: int, random: Generator) -> Floats:
        return np.array([self._play_one(QuickDeal(random)) for _ in range(rounds)]).T

    def _play_one(self, deal: QuickDeal) -> tuple[float, ...]:
        game, state = self.game, self.game.start(deal)
        while movers := game.to_move(state):
            chances = game.choose(self.lineup[movers[0]], game.view(state, movers[0]))
            state = game.play(state, movers[0], pick(chances, deal.random.random()), deal)
        return game.payoffs(state)
