"""The exact payoff matrix of a few strategies. A row is what you play, and a column is what every rival plays."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product

import numpy as np

from ..core.arrays import Floats
from ..core.scale import TIE
from ..core.strategies import Lineup
from . import bimatrix, many_players
from .measurable import AnyMeasurable

MOST_LINEUPS = 256
"""Each must be valued to look for an equilibrium among three or more players."""


@dataclass(frozen=True)
class Dominance:
    """The strategy `by` never does worse. It always does better if that is `strict`, and otherwise sometimes."""

    by: int
    strict: bool


@dataclass(frozen=True)
class MixedEquilibrium:
    """The chance of each row and column, what that is worth to you, and the `gap` that certifies it in the matrix.

    `outside_gain` is the most that any strategy at all would gain, or None if the game cannot say.
    """

    rows: Sequence[float]
    columns: Sequence[float]
    worth: float
    gap: float
    outside_gain: float | None


class PayoffMatrix:
    """`own[row, column]` is the worth of `seat`. A game for one has a single column. Worths within `tie` are equal."""

    def __init__(self, game: AnyMeasurable, strategies: Sequence[str], seat: int) -> None:
        self.game = game
        self.strategies = tuple(strategies)
        self.seat = seat
        self.tie = TIE * game.scale.span
        self.rows = range(len(strategies))
        self.columns = self.rows if game.contested else range(1)
        self._worths = cache(game.worths)
        self.own = self._payoffs(seat)

    @cached_property
    def rival(self) -> Floats | None:
        """The rival's worths, where a column stands for just one player."""
        return self._payoffs(1 - self.seat) if self.game.contested and self.game.seats == 2 else None

    def best_rows(self, column: int) -> list[int]:
        """Your best replies to that column."""
        return self._best(self.own[:, column])

    def best_columns(self, row: int) -> list[int]:
        """A lone rival's best replies to that row."""
        return [] if self.rival is None else self._best(self.rival[row])

    @cached_property
    def dominated_rows(self) -> dict[int, Dominance]:
        return self._dominated(self.own)

    @cached_property
    def dominated_columns(self) -> dict[int, Dominance]:
        return {} if self.rival is None else self._dominated(self.rival.T)

    @cached_property
    def equilibria(self) -> list[tuple[int, int]]:
        """The cells in which nobody, in any seat, gains by switching alone to another of the strategies."""
        if not self.game.contested:
            return []
        cells = product(self.rows, self.columns)
        return [(row, column) for row, column in cells if row in self.best_rows(column) and self._holds(row, column)]

    def outside_gain(self, row: int, column: int) -> float:
        """The most that anyone in that cell gains from the start, by switching alone to any strategy at all."""
        lineup = self._lineup(row, column)
        worths = self._worths(lineup)
        return max(self.game.analyse(lineup, seat).start_worth - worths[seat] for seat in self._distinct_seats)

    @cached_property
    def mixed(self) -> MixedEquilibrium | None:
        """For two players with no equilibrium in any cell: one in which each draws a whole strategy by chance."""
        if self.rival is None or self.equilibria:
            return None
        rows, columns = bimatrix.equilibrium(self.own, self.rival)
        gap = bimatrix.gap(self.own, self.rival, rows, columns)
        if gap > self.tie:
            return None
        worth = float(rows @ self.own @ columns)
        own_best = self._best_against(columns)
        rival_best = self._best_against(rows)
        gain = None
        if own_best is not None and rival_best is not None:
            gain = max(own_best - worth, rival_best - float(rows @ self.rival @ columns))
        return MixedEquilibrium(rows.tolist(), columns.tolist(), worth, gap, gain)

    @cached_property
    def by_seat(self) -> list[Floats] | None:
        """For three or more with no equilibrium in any cell: each seat's chances in one where rivals mix or differ."""
        seats = self.game.seats
        if seats < 3 or self.equilibria or len(self.rows) ** seats > MOST_LINEUPS:
            return None
        worths = np.array([self._worths(lineup) for lineup in product(self.strategies, repeat=seats)])
        return many_players.equilibrium(worths.T.reshape(seats, *[len(self.rows)] * seats), self.tie)

    def _lineup(self, row: int, column: int) -> Lineup:
        return tuple(self.strategies[row if seat == self.seat else column] for seat in range(self.game.seats))

    def _payoffs(self, seat: int) -> Floats:
        return np.array([[self._worths(self._lineup(row, other))[seat] for other in self.columns] for row in self.rows])

    @property
    def _distinct_seats(self) -> Sequence[int]:
        """Where seats are alike, one rival stands for them all."""
        if not self.game.contested:
            return (self.seat,)
        seats = self.game.seats
        return range(seats) if self.game.seat_names else (self.seat, (self.seat + 1) % seats)

    def _holds(self, row: int, column: int) -> bool:
        lineup = self._lineup(row, column)
        return all(
            self._worths((*lineup[:seat], other, *lineup[seat + 1 :]))[seat] <= self._worths(lineup)[seat] + self.tie
            for seat in self._distinct_seats
            for other in self.strategies
        )

    def _best(self, worths: Floats) -> list[int]:
        return [index for index, worth in enumerate(worths) if worth >= worths.max() - self.tie]

    def _dominated(self, payoffs: Floats) -> dict[int, Dominance]:
        """Each is set beside the strategy that beats it most clearly."""
        found = {}
        for index, worths in enumerate(payoffs):
            leads = {other: better - worths for other, better in enumerate(payoffs)}
            margins = {other: lead.min() for other, lead in leads.items() if lead.max() > self.tie}
            if margins and (margin := max(margins.values())) >= -self.tie:
                found[index] = Dominance(max(margins, key=margins.__getitem__), strict=bool(margin > self.tie))
        return found

    def _best_against(self, chances: Floats) -> float | None:
        """The worth of the best reply to a mix, if the game can find one that does not know what was drawn."""
        if self.game.seat_names:
            return None
        shares = {rule: float(chances[np.array(self.strategies) == rule].sum()) for rule in self.strategies}
        worth, name = self.game.opposition(Counter(shares)).best_reply()
        return worth if name else None


def payoff_matrix(game: AnyMeasurable, strategies: Sequence[str], seat: int = 0) -> PayoffMatrix:
    """The matrix of these strategies, by name, for the player in `seat`. Raises InputError for an unknown one."""
    return PayoffMatrix(game, [game.character(strategy).key for strategy in strategies], seat)
