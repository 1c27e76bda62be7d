"""A class at the pot. One linear solve against each entry serves every seat, as seats differ only in the opening."""

from collections import Counter
from itertools import accumulate

import numpy as np

from ..analysis.opposition import Opposition
from ..core.tables import is_table
from . import chain
from .solved import SolvedPot

BATCH = 2
"""How many entries are solved in one call: few enough for the processor's cache."""
MOST_MATCHES = 14_400
"""Each is a linear solve. This lets 120 different entries meet in full, as can any class of plain rules."""
SMALLEST_PANEL = 8


class PotOpposition(Opposition[SolvedPot]):
    def __init__(self, game: SolvedPot, entries: Counter[str]) -> None:
        super().__init__(game, entries)
        if len(entries) ** 2 > MOST_MATCHES and any(map(is_table, entries)):
            self.draw_panel(max(SMALLEST_PANEL, MOST_MATCHES // len(entries)))
        first_turns = []
        laps = []
        for entry, share in self.shares.items():
            moves = chain.transitions(game.policy(entry))
            powers = list(accumulate([moves] * (game.seats - 1), np.matmul, initial=np.eye(len(moves))))
            first_turns.append(share * np.mean([power[game.start_pot] for power in powers], axis=0))
            laps.append(powers[-1])
        self._first_turns = np.array(first_turns)
        self._laps = np.array(laps)

    def worth(self, strategy: str) -> float:
        """With P the strategy's moves, b its chance of emptying the pot and O the others' moves, H = O·(b + P·H).

        H is the chance of losing after a handover, and is needed only for the pots that the strategy ever hands over.
        """
        moves = chain.transitions(self.game.policy(strategy))
        handed = 1 + np.flatnonzero(moves[:, 1:-1].any(axis=0))
        empties = moves[:, 0]
        hands_over = moves.take(handed, axis=1)
        lost = float((self._first_turns @ empties).sum())
        for start in range(0, len(self._laps), BATCH):
            batch = slice(start, start + BATCH)
            returns = self._laps[batch].take(handed, axis=1)
            losses = np.linalg.solve(np.eye(len(handed)) - returns @ hands_over, returns @ empties[:, None])
            lost += float(np.vdot(self._first_turns[batch] @ hands_over, losses))
        return 1 - lost

    def best_reply(self) -> tuple[float, None]:
        """The reply to each entry in turn. A seat's place in the order is the same as who moves first."""
        worths = (
            share * chain.best_reply([self.game.policy(entry)] * self.game.seats, 0).wins[:, self.game.start_pot].mean()
            for entry, share in self.shares.items()
        )
        return float(sum(worths)), None
