"""A class at the pot. One linear solve against each entry serves every seat, as seats differ only in the opening."""

from collections import Counter
from itertools import accumulate

import numpy as np

from ..analysis.opposition import Opposition
from . import chain
from .solved import SolvedPot


class PotOpposition(Opposition[SolvedPot]):
    def __init__(self, game: SolvedPot, entries: Counter[str]) -> None:
        super().__init__(game, entries)
        self.rivals = []
        for entry, share in self.shares.items():
            moves = chain.transitions(game.policy(entry))
            powers = list(accumulate([moves] * (game.seats - 1), np.matmul, initial=np.eye(len(moves))))
            first_turn = np.mean([power[game.start_pot] for power in powers], axis=0)
            self.rivals.append((share * first_turn, powers[-1]))

    def worth(self, strategy: str) -> float:
        own = chain.transitions(self.game.policy(strategy))
        return 1 - sum(float(first_turn @ chain.own_turn_losses(own, others)) for first_turn, others in self.rivals)
