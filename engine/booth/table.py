"""Any way to play the booth: on each draw, intervals of numbers with a chance of keeping on each."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise

from ..core.tables import DECIMALS, Row, Span

Keeping = float | Row
"""What is kept on one draw: all from a cutoff up, or each span with its weight as the chance."""

KeepTable = tuple[Keeping, ...]
"""An entry for each draw but the last. Plain cutoffs are a table too."""

CELLS = 1000
_PRECISION = 1e-14


def steps(keeping: Keeping) -> Row:
    """Spans that cover 0 to 1, in which whatever is never kept has weight 0."""
    spans = []
    reached = 0.0
    for span in keeping if isinstance(keeping, tuple) else (Span(keeping, 1.0),):
        spans += [Span(reached, span.low, 0.0), span]
        reached = span.high
    return tuple(span for span in (*spans, Span(reached, 1.0, 0.0)) if span.low < span.high)


def keep_chance(keeping: Keeping, number: float) -> float:
    """The chance that `number` is kept. A span holds its low end, and its high end only if that is 1."""
    if not isinstance(keeping, tuple):
        return float(number >= keeping)
    below = bisect_right(keeping, number, key=lambda span: span.low)
    if not below:
        return 0.0
    _, high, chance = keeping[below - 1]
    return chance if number < high or high == 1 else 0.0


def redraw_chance(keeping: Keeping) -> float:
    """The chance of drawing again, before the number is seen. For a cutoff, that is the cutoff itself."""
    return sum((high - low) * (1 - chance) for low, high, chance in steps(keeping))


def simplest(spans: Iterable[Span]) -> Keeping:
    """The one way to write what these spans keep: a cutoff if they are one, else with equal neighbours joined."""
    joined = []
    for chance, neighbours in groupby(steps(tuple(spans)), key=lambda span: span.weight):
        run = list(neighbours)
        if chance:
            joined.append(Span(run[0].low, run[-1].high, chance))
    match joined:
        case []:
            return 1.0
        case [Span(cutoff, 1, 1)]:
            return cutoff
    return tuple(joined)


def trace(chance_at: Callable[[float], float]) -> Keeping:
    """From a function that gives the chance of keeping each number, to its spans.

    The function is asked at every multiple of 0.001. Where two neighbouring answers differ, the switch between them is
    found by bisection, to 12 decimals. So an interval narrower than 0.001 may be missed, and a chance that varies
    smoothly becomes steps 0.001 wide, each with the chance at its middle.

    >>> trace(lambda number: number > 2 / 3)
    0.666666666667
    >>> trace(lambda number: 0.5 if 0.2 < number < 0.4 else 0)
    (Span(low=0.2, high=0.4, weight=0.5),)
    """

    def rounded(number: float) -> float:
        return round(float(chance_at(number)), DECIMALS)

    # 0 and 1 themselves are left out: they are never drawn, and a function may well fail there.
    numbers = [_PRECISION, *(cell / CELLS for cell in range(1, CELLS)), 1 - _PRECISION]
    answers = [(number, rounded(number)) for number in numbers]
    spans = (span for left, right in pairwise(answers) for span in _cell(rounded, *left, *right))
    return simplest(Span(round(low, DECIMALS), round(high, DECIMALS), chance) for low, high, chance in spans)


def _cell(chance_at: Callable[[float], float], low: float, first: float, high: float, last: float) -> Iterator[Span]:
    """The spans between two numbers, at which the chances are `first` and `last`."""
    before, after = low, high
    while first != last and after - before > _PRECISION:
        middle = (before + after) / 2
        chance = chance_at(middle)
        if chance == first:
            before = middle
        elif chance == last:
            after = middle
        else:
            yield from (Span(low, before, first), Span(before, after, chance), Span(after, high, last))
            return
    yield from (Span(low, after, first), Span(after, high, last))
