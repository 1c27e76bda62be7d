"""A class in the booth. Worth is linear in the keep curve, so one average curve stands for all its entries."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from ..analysis.opposition import Opposition
from . import solver
from .opponents import strategy_name
from .solved import SolvedBooth
from .solver import KeepCurve, gauss_points, knots_of
from .table import KeepTable

MOST_PIECES = 10_000_000
"""Entries times knots. A thousand entries of plain cutoffs meet in full under any rules."""


class BoothOpposition(Opposition[SolvedBooth]):
    def __init__(self, game: SolvedBooth, entries: Counter[str]) -> None:
        super().__init__(game, entries)
        self._tables = {entry: game.table(entry) for entry in entries}
        knots = knots_of(self._tables.values())
        if len(entries) * len(knots) > MOST_PIECES:
            self.draw_panel(max(1, MOST_PIECES // len(knots)))
        rivals = [(self._tables[entry], share) for entry, share in self.shares.items()]
        self.curve = _AverageCurve(rivals, game.seats - 1, knots)

    def worth(self, strategy: str) -> float:
        return solver.table_worths(self.curve, self._tables.get(strategy) or self.game.table(strategy))[0]

    def best_reply(self) -> tuple[float, str]:
        plan = solver.best_reply(self.curve, self.game.draws)
        return plan.worths[0], strategy_name(tuple(round(cutoff, 3) for cutoff in plan.cutoffs))


class _AverageCurve(KeepCurve):
    """Its `knots` include every entrant's, so valuing an entry only looks areas up."""

    def __init__(self, entries: list[tuple[KeepTable, float]], rivals: int, knots: list[float]) -> None:
        self.knots = knots
        self._gauss = gauss_points(rivals)
        self._power = rivals
        self._curves: Mapping[KeepCurve, float] = {KeepCurve([table]): share for table, share in entries}
        numbers = np.array(knots)
        widths = np.diff(numbers)
        heights = np.zeros(len(widths))
        for alone, share in self._curves.items():
            below = np.interp(numbers, alone.knots, [alone(knot) for knot in alone.knots])
            rises = np.diff(below)
            for node, weight in self._gauss:
                heights += share * weight * (below[:-1] + node * rises) ** rivals
        self._widths = widths.tolist()
        self._areas_below = [0.0, *np.cumsum(widths * heights).tolist()]

    def area_above(self, cutoff: float) -> float:
        return 0.0 if cutoff == 1 else super().area_above(cutoff)

    def height_and_slope(self, number: float) -> tuple[float, float]:
        parts = [(share, *curve.height_and_slope(number)) for curve, share in self._curves.items()]
        power = self._power
        return (
            sum(share * below**power for share, below, _ in parts),
            sum(share * power * below ** (power - 1) * slope for share, below, slope in parts),
        )
