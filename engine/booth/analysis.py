"""The coach's view of the booth: worths, words and the picture."""

from collections.abc import Sequence

from engine.booth import solver
from engine.booth.solver import Cutoffs, KeepCurve
from engine.chart import Axis, Chart, Series
from engine.protocol import Action, Analysis
from engine.scale import TIE, Scale, digits_apart
from engine.stopping import HandView

KEEP, REDRAW = "keep", "redraw"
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
        rivals = "your rival ends" if len(self.rivals) == 1 else "all your rivals end"
        return f"What would a fresh draw be worth? Compare that with how often {rivals} up below {view.hand.held:.3f}."

    def explain(self, view: HandView, action: Action) -> str:
        number, values = view.hand.held, self.values(view)
        if REDRAW not in values:
            return f"The last draw must be kept, and {number:.3f} wins {Scale().figure(values[KEEP])} games in 100."
        cutoff = self.plan.cutoffs[view.hand.turn - 1]
        digits = digits_apart(number, cutoff, 3)
        keep, redraw = Scale().pair(values[KEEP], values[REDRAW])
        counts = f"Out of 100 games like this, keeping {number:.{digits}f} wins {keep} and drawing again wins {redraw}"
        if abs(values[KEEP] - values[REDRAW]) <= TIE:
            return f"{counts}: this is exactly the break-even number."
        return f"{counts}: {self._reason(number, cutoff, digits)}."

    def _reason(self, number: float, cutoff: float, digits: int) -> str:
        bar = f"{cutoff:.{digits}f}"
        if number > cutoff:
            if number - cutoff > CLEAR_MARGIN:
                return f"a number this far above the break-even {bar} is too good to gamble away"
            return f"it clears the break-even {bar}, so a new draw would cost more than it gains"
        if number < 0.5:
            return f"a fresh draw usually beats it, and you need {bar} to make stopping pay"
        if len(self.rivals) > 1:
            return f"with {len(self.rivals)} rivals to beat, you need {bar} to make stopping pay"
        if self.rivals[0][0] > number:
            return f"your rival throws back first draws like this too, so you need {bar} to stop"
        return f"it is above a half, but against this rival you need {bar} to stop"

    def pictures(self, view: HandView, action: Action) -> Sequence[Chart]:
        if view.hand.stopped:
            return ()
        number, redraw = view.hand.held, self.plan.worths[view.hand.turn]
        cutoff = self.plan.cutoffs[view.hand.turn - 1]
        digits = digits_apart(number, cutoff, 3)
        side = "to the right, where keeping" if number >= cutoff else "to the left, where drawing again"
        summary = f"The lines cross at {cutoff:.{digits}f}. Your {number:.{digits}f} lies {side} wins more."
        series = (
            Series("Keep", "line", self.keep_line),
            Series("Draw again", "dashed", ((0, redraw), (1, redraw)), "second"),
            Series("Your number", "marker", ((number, self.curve(number)),), "you"),
        )
        axes = Axis("Number in hand", 0, 1), Axis("Chance to win", 0, 1, "percent")
        return (Chart("Keep or draw again?", summary, *axes, series),)
