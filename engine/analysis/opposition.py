"""A class of strategies taken as one opponent, drawn at random."""

from collections import Counter
from typing import Generic, TypeVar

import numpy as np

from ..core.solver import AnySolver

Solved = TypeVar("Solved", bound="AnySolver")


class Opposition(Generic[Solved]):
    """In a match, one strategy sits in each seat in turn while an entry fills all the others.

    This works for any game. A game subclasses it to be quicker, or to name the best reply.
    """

    def __init__(self, game: Solved, entries: Counter[str]) -> None:
        self.game = game
        self.shares = {entry: count / entries.total() for entry, count in entries.items()}
        self.panel = 0
        """How many draws from the class stand for it, or 0 if all of it plays."""

    def draw_panel(self, size: int) -> None:
        """For a class too varied to meet in full: everyone meets the same `size` entries, spread evenly through it.

        They are taken at equal steps along the entries in order of their text, so a popular one is taken often, and
        neither names nor the order of entry have any say.
        """
        entries = sorted(self.shares)
        reached = np.cumsum([self.shares[entry] for entry in entries])
        drawn = Counter(entries[index] for index in np.searchsorted(reached, (np.arange(size) + 0.5) / size))
        self.shares = {entry: count / size for entry, count in drawn.items()}
        self.panel = size

    def worth(self, strategy: str) -> float:
        """Its exact average over matches with every entry."""
        seats = range(self.game.seats)
        return sum(
            share * self.game.worths(tuple(strategy if other == seat else entry for other in seats))[seat] / len(seats)
            for entry, share in self.shares.items()
            for seat in seats
        )

    def best_reply(self) -> tuple[float, str | None]:
        """Its worth and its name. With no name, it is the best reply to each entry in turn, knowing whom it faces."""
        seats = range(self.game.seats)
        worths = (
            share * self.game.build_analysis((entry,) * len(seats), seat).start_worth / len(seats)
            for entry, share in self.shares.items()
            for seat in seats
        )
        return sum(worths), None
