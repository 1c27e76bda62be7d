"""The coach's pictures of a choice in the booth."""

from collections.abc import Sequence

from ..core.chart import Axis, Chart, Point, Series, SeriesKind, Tone, Unit
from ..core.figures import number
from ..core.messages import say
from .choice import KeepOrDraw
from .rules import digits_for, show_number


def gain_and_loss(choice: KeepOrDraw) -> Chart:
    """This position alone."""
    summary = say("Width is how often, and height is how much. Drawing again pays if the gain is the bigger block.")
    keep = say("Keep {held}", held=show_number(choice.held))
    return choice.gamble().chart(say("Keep or draw again?"), summary, keep)


def crossing(choice: KeepOrDraw, keep_line: Sequence[Point]) -> Chart:
    """Both worths for every number, which shows the break-even."""
    series = (
        Series(say("Keep"), SeriesKind.LINE, keep_line),
        Series(say("Draw again"), SeriesKind.DASHED, ((0, choice.redraw), (1, choice.redraw)), Tone.SECOND),
        Series(say("This number"), SeriesKind.MARKER, ((choice.held, choice.keep),), Tone.YOU),
    )
    axes = Axis(say("Number in hand"), 0, 1), Axis(say("Chance to win"), 0, 1, Unit.PERCENT)
    return Chart(say("Keep or draw again?"), _which_side(choice), *axes, series)


def _which_side(choice: KeepOrDraw) -> str:
    digits = digits_for(choice.held, choice.cutoff)
    both = {"cutoff": number(choice.cutoff, digits), "held": number(choice.held, digits)}
    if choice.tied:
        return say("The lines cross at {cutoff}. The {held} lies on the crossing.", **both)
    if choice.held >= choice.cutoff:
        return say("The lines cross at {cutoff}. The {held} lies to the right, where keeping wins more.", **both)
    return say("The lines cross at {cutoff}. The {held} lies to the left, where drawing again wins more.", **both)
