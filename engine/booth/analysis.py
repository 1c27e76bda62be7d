"""The coach's view of the booth: worths, words and the picture."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..core.chart import Axis, Chart, Series
from ..core.figures import number
from ..core.messages import say, say_count, sentences
from ..core.rules import Action
from ..core.scale import TIE, WINS
from ..core.solver import Analysis
from ..core.stopping import HandView
from . import solver
from .rules import KEEP, REDRAW, digits_for, show_number
from .solver import KeepCurve
from .table import KeepTable

CLEAR_MARGIN = 0.15  # This far from the cutoff, a number needs no subtle argument.


@dataclass(frozen=True)
class KeepOrDraw:
    """The working: the number in hand, the worth of each action, and whether the next draw is the last."""

    held: float
    keep: float
    redraw: float
    last_draw_next: bool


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
        held = show_number(view.hand.held)
        if len(self.rivals) == 1:
            return say(
                "What would a fresh draw be worth? And how often does your rival end up below {held}?", held=held
            )
        return say("What would a fresh draw be worth? And how often do all your rivals end up below {held}?", held=held)

    def explain(self, view: HandView, action: Action) -> str:
        held = view.hand.held
        values = self.values(view)
        if REDRAW not in values:
            return say(
                "The last draw must be kept, and {held} wins {wins} games in 100.",
                held=show_number(held),
                wins=WINS.quote(values[KEEP]),
            )
        cutoff = self.plan.cutoffs[view.hand.turn - 1]
        digits = digits_for(held, cutoff)
        keep, redraw = WINS.pair(values[KEEP], values[REDRAW])
        counts = say(
            "Out of 100 games, keeping {held} wins {keep} and drawing again wins {redraw}.",
            held=number(held, digits),
            keep=keep,
            redraw=redraw,
        )
        if abs(values[KEEP] - values[REDRAW]) <= TIE:
            return sentences(counts, say("This is the break-even number."))
        return sentences(counts, self._reason(held, cutoff, digits))

    def _reason(self, held: float, cutoff: float, digits: int) -> str:
        bar = number(cutoff, digits)
        if held - cutoff > CLEAR_MARGIN:
            return say("It is well above the break-even {cutoff}, and too good to risk.", cutoff=bar)
        if held > cutoff:
            return say("It clears the break-even {cutoff}, so a new draw is not worth the risk.", cutoff=bar)
        if held < 0.5:
            return say("A fresh draw is likely to be higher, and keeping pays only from {cutoff}.", cutoff=bar)
        if len(self.rivals) > 1:
            return say_count(
                "With {count} rival to beat, keeping pays only from {cutoff}.",
                "With {count} rivals to beat, keeping pays only from {cutoff}.",
                len(self.rivals),
                cutoff=bar,
            )
        if any(isinstance(keeping, tuple) for keeping in self.rivals[0]):
            return say("Against this rival, keeping pays only from {cutoff}.", cutoff=bar)
        if any(self.rivals[0]):
            return say("The rival redraws low numbers, so keeping pays only from {cutoff}.", cutoff=bar)
        return say("With draws to spare, keeping pays only from {cutoff}.", cutoff=bar)

    def pictures(self, view: HandView, action: Action) -> Sequence[Chart]:
        if view.hand.stopped:
            return ()
        held = view.hand.held
        redraw = self.plan.worths[view.hand.turn]
        series = (
            Series(say("Keep"), "line", self.keep_line),
            Series(say("Draw again"), "dashed", ((0, redraw), (1, redraw)), "second"),
            Series(say("This number"), "marker", ((held, self.curve(held)),), "you"),
        )
        axes = Axis(say("Number in hand"), 0, 1), Axis(say("Chance to win"), 0, 1, "percent")
        return (Chart(say("Keep or draw again?"), self._crossing(view), *axes, series),)

    def _crossing(self, view: HandView) -> str:
        held = view.hand.held
        cutoff = self.plan.cutoffs[view.hand.turn - 1]
        digits = digits_for(held, cutoff)
        both = {"cutoff": number(cutoff, digits), "held": number(held, digits)}
        if abs(self.curve(held) - self.plan.worths[view.hand.turn]) <= TIE:
            return say("The lines cross at {cutoff}. The {held} lies on the crossing.", **both)
        if held >= cutoff:
            return say("The lines cross at {cutoff}. The {held} lies to the right, where keeping wins more.", **both)
        return say("The lines cross at {cutoff}. The {held} lies to the left, where drawing again wins more.", **both)

    def working(self, view: HandView, action: Action) -> KeepOrDraw | None:
        if view.hand.stopped:
            return None
        values = self.values(view)
        return KeepOrDraw(view.hand.held, values[KEEP], values[REDRAW], view.hand.turn + 1 == self.draws)
