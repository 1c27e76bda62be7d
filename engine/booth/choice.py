"""One position of the booth, with all the numbers that its words, pictures and workings are made from."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..core.gamble import Gamble, Outcome
from ..core.scale import TIE, WINS
from .solver import KeepCurve, Plan
from .table import KeepTable


@dataclass(frozen=True)
class KeepOrDraw:
    """The number `held` on draw `turn`, where `plan` is the best reply to `rivals` and `curve` is their W."""

    held: float
    turn: int
    rivals: Sequence[KeepTable]
    curve: KeepCurve
    plan: Plan

    @property
    def left(self) -> int:
        return len(self.plan.worths) - self.turn

    @property
    def keep(self) -> float:
        return self.curve(self.held)

    @property
    def redraw(self) -> float:
        return self.plan.worths[self.turn]

    @property
    def cutoff(self) -> float:
        return self.plan.cutoffs[self.turn - 1]

    @property
    def tied(self) -> bool:
        return abs(self.keep - self.redraw) <= TIE

    @property
    def rival_cutoffs(self) -> Sequence[float]:
        """The cutoffs that every rival follows. Empty if the rivals differ, or follow a table."""
        cutoffs = [keeping for keeping in self.rivals[0] if not isinstance(keeping, tuple)]
        return cutoffs if set(self.rivals) == {tuple(cutoffs)} else ()

    def gamble(self) -> Gamble:
        """Drawing again and playing on perfectly, beside keeping."""
        keep = self.keep
        reach = 1.0
        higher = 0.0
        gained = 0.0
        for cutoff in (*self.plan.cutoffs[self.turn :], 0.0):
            bar = max(cutoff, self.held)
            higher += reach * (1 - bar)
            gained += reach * (self.curve.area_above(bar) - (1 - bar) * keep)
            reach *= cutoff
        lost = gained - (self.redraw - keep)
        return Gamble(keep, Outcome.totalling(gained, higher), Outcome.totalling(lost, 1 - higher), WINS)
