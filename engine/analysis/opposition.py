"""A class of strategies taken as one opponent, drawn at random."""

from collections import Counter
from typing import Generic, TypeVar

from ..core.solver import AnySolver

Solved = TypeVar("Solved", bound="AnySolver")


class Opposition(Generic[Solved]):
    """In a match, one strategy sits in each seat in turn while an entry fills all the others.

    This works for any game. A game subclasses it to be quicker, or to name the best reply.
    """

    def __init__(self, game: Solved, entries: Counter[str]) -> None:
        self.game = game
        self.shares = {entry: count / entries.total() for entry, count in entries.items()}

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
