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


class BoothOpposition(Opposition[SolvedBooth]):
    def __init__(self, game: SolvedBooth, entries: Counter[str]) -> None:
        super().__init__(game, entries)
        self.curve = _AverageCurve([(game.table(entry), share) for entry, share in self.shares.items()], game.seats - 1)

    def worth(self, strategy: str) -> float:
        return solver.table_worths(self.curve, self.game.table(strategy))[0]

    def best_reply(self) -> tuple[float, str]:
        plan = solver.best_reply(self.curve, self.game.draws)
        return plan.worths[0], strategy_name(tuple(round(cutoff, 3) for cutoff in plan.cutoffs))


class _AverageCurve(KeepCurve):
    def __init__(self, entries: list[tuple[KeepTable, float]], rivals: int) -> None:
        self.knots = knots_of(table for table, _ in entries)
        self._gauss = gauss_points(rivals)
        self._curves: Mapping[KeepCurve, float] = {KeepCurve([table] * rivals): share for table, share in entries}
        widths = np.diff(self.knots)
        heights = np.zeros(len(widths))
        for table, share in entries:
            alone = KeepCurve([table])
            below = np.interp(self.knots, alone.knots, [alone(knot) for knot in alone.knots])
            for node, weight in self._gauss:
                heights += share * weight * (below[:-1] + node * np.diff(below)) ** rivals
        self._widths = widths.tolist()
        self._areas_below = [0.0, *np.cumsum(widths * heights).tolist()]

    def height_and_slope(self, number: float) -> tuple[float, float]:
        parts = [(share, *curve.height_and_slope(number)) for curve, share in self._curves.items()]
        return sum(share * height for share, height, _ in parts), sum(share * slope for share, _, slope in parts)
