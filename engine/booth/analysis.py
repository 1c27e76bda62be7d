"""The coach's view of the booth: the worths, and the way to its words, pictures and workings."""

from collections.abc import Sequence

from ..core.chart import Chart
from ..core.rules import Action
from ..core.solver import Analysis
from ..core.stopping import HandView
from ..core.workings import Workings
from . import pictures, reasons, solver, workings
from .choice import KeepOrDraw
from .rules import KEEP, REDRAW
from .solver import KeepCurve
from .table import KeepTable


class BoothAnalysis(Analysis[HandView]):
    """One seat's prospects with `draws` draws, against rivals who each follow their own table."""

    def __init__(self, rivals: Sequence[KeepTable], draws: int) -> None:
        self.rivals = rivals
        self.draws = draws
        self.curve = KeepCurve(rivals)
        self.plan = solver.best_reply(self.curve, draws)
        steps = 1 if len(rivals) == 1 else 40  # Against one rival the curve is straight between its knots.
        numbers = sorted({*self.curve.knots, *(step / steps for step in range(steps))})
        self.keep_line = tuple((held, self.curve(held)) for held in numbers)

    @property
    def start_worth(self) -> float:
        return self.plan.worths[0]

    def values(self, view: HandView) -> dict[Action, float]:
        keep = {KEEP: self.curve(view.hand.held)}
        return keep if view.hand.stopped else keep | {REDRAW: self.plan.worths[view.hand.turn]}

    def waiting_worth(self, view: HandView) -> float:
        return self.curve(view.hand.held)

    def nudge(self, view: HandView) -> str:
        return reasons.nudge(self._choice(view))

    def explain(self, view: HandView, action: Action) -> str:
        return reasons.explain(self._choice(view))

    def rule(self, view: HandView) -> str:
        return reasons.rule(self._choice(view))

    def pictures(self, view: HandView, action: Action) -> Sequence[Chart]:
        return () if view.hand.stopped else (pictures.crossing(self._choice(view), self.keep_line),)

    def bare_pictures(self, view: HandView, action: Action) -> Sequence[Chart]:
        return () if view.hand.stopped else (pictures.gain_and_loss(self._choice(view)),)

    def work_out(self, view: HandView, action: Action) -> Workings:
        return workings.work_out(self._choice(view))

    def working(self, view: HandView, action: Action) -> KeepOrDraw | None:
        return None if view.hand.stopped else self._choice(view)

    def _choice(self, view: HandView) -> KeepOrDraw:
        turn = self.draws if view.hand.stopped else view.hand.turn
        return KeepOrDraw(view.hand.held, turn, self.rivals, self.curve, self.plan)
