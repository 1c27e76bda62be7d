"""The coach's view of the booth: worths, words and the picture."""

from collections.abc import Sequence

from ..core.chart import Axis, Chart, Series
from ..core.rules import Action
from ..core.scale import TIE, WINS
from ..core.solver import Analysis
from ..core.stopping import HandView
from . import solver
from .rules import KEEP, REDRAW, digits_for, show_number
from .solver import Cutoffs, KeepCurve

CLEAR_MARGIN = 0.15  # This far from the cutoff, a number needs no subtle argument.


class BoothAnalysis(Analysis[HandView]):
    def __init__(self, rivals: Sequence[Cutoffs], draws: int) -> None:
        self.rivals, self.draws = rivals, draws
        self.curve = KeepCurve(rivals)
        self.plan = solver.best_reply(self.curve, draws)
        steps = 1 if len(rivals) == 1 else 40  # Against one rival the curve is straight between its knots.
        numbers = sorted({*self.curve.knots, *(step / steps for step in range(steps))})
        self.keep_line = tuple((number, self.curve(number)) for number in numbers)

    @property
    def start_worth(self) -> float:
        return self.plan.worths[0]

    def values(self, view: HandView) -> dict[Action, float]:
        keep = {KEEP: self.curve(view.hand.held)}
        return keep if view.hand.stopped else keep | {REDRAW: self.plan.worths[view.hand.turn]}

    def waiting_worth(self, view: HandView) -> float:
        return self.curve(view.hand.held)

    def nudge(self, view: HandView) -> str:
        rivals = "does your rival" if len(self.rivals) == 1 else "do all your rivals"
        return f"What would a fresh draw be worth? And how often {rivals} end up below {show_number(view.hand.held)}?"

    def explain(self, view: HandView, action: Action) -> str:
        number, values = view.hand.held, self.values(view)
        if REDRAW not in values:
            wins = WINS.quote(values[KEEP])
            return f"The last draw must be kept, and {show_number(number)} wins {wins} games in 100."
        cutoff = self.plan.cutoffs[view.hand.turn - 1]
        digits = digits_for(number, cutoff)
        keep, redraw = WINS.pair(values[KEEP], values[REDRAW])
        counts = f"Out of 100 games, keeping {number:.{digits}f} wins {keep} and drawing again wins {redraw}."
        if abs(values[KEEP] - values[REDRAW]) <= TIE:
            return f"{counts} This is the break-even number."
        return f"{counts} {self._reason(number, cutoff, digits)}."

    def _reason(self, number: float, cutoff: float, digits: int) -> str:
        bar = f"{cutoff:.{digits}f}"
        if number > cutoff:
            if number - cutoff > CLEAR_MARGIN:
                return f"It is well above the break-even {bar}, and too good to risk"
            return f"It clears the break-even {bar}, so a new draw is not worth the risk"
        if number < 0.5:
            return f"A fresh draw is likely to be higher, and keeping pays only from {bar}"
        if len(self.rivals) > 1:
            return f"With {len(self.rivals)} rivals to beat, keeping pays only from {bar}"
        if any(self.rivals[0]):
            return f"The rival redraws low numbers, so keeping pays only from {bar}"
        return f"With draws to spare, keeping pays only from {bar}"

    def pictures(self, view: HandView, action: Action) -> Sequence[Chart]:
        if view.hand.stopped:
            return ()
        number, redraw = view.hand.held, self.plan.worths[view.hand.turn]
        cutoff = self.plan.cutoffs[view.hand.turn - 1]
        digits = digits_for(number, cutoff)
        side = "to the right, where keeping" if number >= cutoff else "to the left, where drawing again"
        place = "on the crossing" if abs(self.curve(number) - redraw) <= TIE else f"{side} wins more"
        summary = f"The lines cross at {cutoff:.{digits}f}. The {number:.{digits}f} lies {place}."
        series = (
            Series("Keep", "line", self.keep_line),
            Series("Draw again", "dashed", ((0, redraw), (1, redraw)), "second"),
            Series("This number", "marker", ((number, self.curve(number)),), "you"),
        )
        axes = Axis("Number in hand", 0, 1), Axis("Chance to win", 0, 1, "percent")
        return (Chart("Keep or draw again?", summary, *axes, series),)
