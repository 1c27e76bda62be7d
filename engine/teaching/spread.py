"""How a class's numbers are spread. A wild one is counted, and does not squash the rest."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import median

from ..core.chart import Axis, Chart, Series, SeriesKind, Tone, Unit
from ..core.figures import in_full
from ..core.messages import say, say_count, sentences

MOST_BARS = 24
USUAL_DISTANCES = 8
"""A number is off the chart if it is further from the median than so many times the median distance."""


def spread_chart(ballots: Sequence[Sequence[float]], answer: float | None, in_percent: bool) -> Chart | None:
    """Bars for the last ballot, and dots for the one before. With no `answer`, nothing in it depends on one."""
    *earlier, latest = [ballot for ballot in ballots if ballot] or [()]
    if not latest:
        return None
    before = earlier[-1] if earlier else ()
    drawn = _without_wild(latest)
    drawn_before = _without_wild(before) if before else []
    ends = [*drawn, *drawn_before, *([] if answer is None else [answer])]
    width = _bar_width(max(ends) - min(ends) or abs(ends[0]) or 1)
    bars = _bars(drawn, width)
    dots = _bars(drawn_before, width)
    top = max(count for _, count in (*bars, *dots)) + 1
    series = [Series(say("Now") if before else "", SeriesKind.BARS, bars)]
    summary = [say("The middle answer is {median}.", median=in_full(median(latest), in_percent))]
    if before:
        series.append(Series(say("The vote before"), SeriesKind.DOTS, dots, Tone.YOU))
        summary.append(say("In the vote before, it was {median}.", median=in_full(median(before), in_percent)))
    if answer is not None:
        series.append(Series(say("The answer"), SeriesKind.DASHED, ((answer, 0), (answer, top)), Tone.BEST))
    if wild := len(latest) - len(drawn):
        summary.append(say_count("{count} answer is off the chart.", "{count} answers are off the chart.", wild))
    unit = Unit.PERCENT if in_percent else Unit.NUMBER
    across = Axis(say("Answer"), min(ends) - 2 * width, max(ends) + 2 * width, unit, exact=True)
    return Chart(say("Our answers"), sentences(*summary), across, Axis(say("How many"), 0, top, Unit.WHOLE), series)


def _without_wild(numbers: Sequence[float]) -> list[float]:
    """Anything from 0 to twice the median is kept, however closely the rest agree."""
    middle = median(numbers)
    reach = max(USUAL_DISTANCES * median(abs(number - middle) for number in numbers), abs(middle)) or 1
    return [number for number in numbers if abs(number - middle) <= reach]


def _bar_width(span: float) -> float:
    power = 10.0 ** math.floor(math.log10(span / MOST_BARS))
    return next(power * multiple for multiple in (1, 2.5, 5, 10, 25) if power * multiple * MOST_BARS >= span)


def _bars(numbers: Sequence[float], width: float) -> list[tuple[float, int]]:
    return sorted(Counter(width * round(number / width) for number in numbers).items())
