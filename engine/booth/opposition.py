"""A class in the booth. Worth is linear in the keep curve, so one average curve stands for all its entries."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from ..analysis.opposition import Opposition
from . import solver
from .opponents import strategy_name
from .solved import SolvedBooth
from .solver import GAUSS, Cutoffs, KeepCurve


class BoothOpposition(Opposition[SolvedBooth]):
    def __init__(self, game: SolvedBooth, entries: Counter[str]) -> None:
        super().__init__(game, entries)
        self.curve = _AverageCurve(
            [(game.cutoffs(entry), share) for entry, share in self.shares.items()], game.seats - 1
        )

    def worth(self, strategy: str) -> float:
        return solver.follow(self.curve, self.game.cutoffs(strategy)).worths[0]

    def best_reply(self) -> tuple[float, str]:
        plan = solver.best_reply(self.curve, self.game.draws)
        return plan.worths[0], strategy_name(tuple(round(cutoff, 3) for cutoff in plan.cutoffs))


class _AverageCurve(KeepCurve):
    def __init__(self, entries: list[tuple[Cutoffs, float]], rivals: int) -> None:
        self.knots = sorted({0.0, 1.0}.union(*(cutoffs for cutoffs, _ in entries)))
        self._curves: Mapping[KeepCurve, float] = {KeepCurve([cutoffs] * rivals): share for cutoffs, share in entries}
        widths, heights = np.diff(self.knots), np.zeros(len(self.knots) - 1)
        for cutoffs, share in entries:
            alone = KeepCurve([cutoffs])
            below = np.interp(self.knots, alone.knots, [alone(knot) for knot in alone.knots])
            for node, weight in GAUSS:
                heights += share * weight * (below[:-1] + node * np.diff(below)) ** rivals
        self._widths, self._areas_below = widths.tolist(), [0.0, *np.cumsum(widths * heights).tolist()]

    def height_and_slope(self, number: float) -> tuple[float, float]:
        parts = [(share, *curve.height_and_slope(number)) for curve, share in self._curves.items()]
        return sum(share * height for share, height, _ in parts), sum(share * slope for share, _, slope in parts)
