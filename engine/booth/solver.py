"""The booth's mathematics.

Whatever intervals a player keeps, they end below x with a chance F(x) that is piecewise linear. Keeping x wins with
W(x), the product of the rivals' F. The last draw is worth ∫W, and a draw with cutoff c, followed by play worth v,
is worth c·v + ∫ from c to 1 of W. The best cutoff solves W(c) = v. With two players and two draws that makes
C² = C/2 + (1 − C)²/2, so C = (√5 − 1)/2.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from math import nextafter
from operator import mul

from numpy.polynomial.legendre import leggauss

from .table import KeepTable, keep_chance, redraw_chance, steps

Cutoffs = tuple[float, ...]
"""For each draw but the last, the lowest number that is kept."""


@lru_cache(maxsize=32)
def gauss_points(rivals: int) -> list[tuple[float, float]]:
    """Nodes on [0, 1] with their weights. n of them integrate a polynomial of degree 2n − 1 exactly."""
    nodes, weights = leggauss(max(5, rivals // 2 + 1))
    return [((float(node) + 1) / 2, float(weight) / 2) for node, weight in zip(nodes, weights, strict=True)]


GAUSS = gauss_points(9)
"""The points for any table that can be played."""


def knots_of(tables: Iterable[KeepTable]) -> list[float]:
    """0, 1 and every number at which one of these tables switches, in order."""
    return sorted({0.0, 1.0, *(span.low for table in tables for keeping in table for span in steps(keeping))})


def _densities(table: KeepTable, numbers: Sequence[float]) -> list[float]:
    """How thickly a player's final number falls at each of `numbers`."""
    reaches = list(accumulate(map(redraw_chance, table), mul, initial=1.0))
    draws = list(zip(reaches, (*table, 0.0), strict=True))
    return [sum(reach * keep_chance(keeping, number) for reach, keeping in draws) for number in numbers]


class KeepCurve:
    """W(x): the chance that keeping x beats every rival. Between two knots it is a polynomial.

    >>> KeepCurve([(0.5,)])(0.75)
    0.625
    """

    def __init__(self, rivals: Sequence[KeepTable]) -> None:
        counts = Counter(rivals)
        self.knots = knots_of(counts)
        self._gauss = gauss_points(len(rivals))
        self._widths = [high - low for low, high in pairwise(self.knots)]
        self._rivals = [self._pieces(table, count) for table, count in counts.items()]
        areas = (self._area(low, high) for low, high in pairwise(self.knots))
        self._areas_below = list(accumulate(areas, initial=0.0))

    def __call__(self, number: float) -> float:
        return self.height_and_slope(number)[0]

    def area_above(self, cutoff: float) -> float:
        """∫W from `cutoff` to 1."""
        piece = self._piece(cutoff)
        return self._areas_below[-1] - self._areas_below[piece] - self._area(self.knots[piece], cutoff)

    def area_between(self, low: float, high: float) -> float:
        """∫W from `low` to `high`."""
        return self.area_above(low) - self.area_above(high)

    def number_worth(self, worth: float) -> float:
        """The number at which the curve reaches `worth`.

        W never falls, and is convex between two knots. So Newton's method descends to it from the next knot up.
        """
        above = bisect_left(self.knots, worth, 1, len(self.knots) - 1, key=self)
        floor = self.knots[above - 1]
        number = nextafter(self.knots[above], 0)
        for _ in range(200):
            height, slope = self.height_and_slope(number)
            step = min((height - worth) / slope, number - floor) if slope and height > worth else 0.0
            number -= step
            if step < 1e-15:
                break
        return number

    def _pieces(self, table: KeepTable, count: int) -> tuple[list[float], list[float], int]:
        slopes = _densities(table, self.knots[:-1])
        rises = (slope * width for slope, width in zip(slopes, self._widths, strict=True))
        return list(accumulate(rises, initial=0.0)), slopes, count

    def _piece(self, number: float) -> int:
        return min(bisect_right(self.knots, number), len(self._widths)) - 1

    def height_and_slope(self, number: float) -> tuple[float, float]:
        """W and its derivative at `number`."""
        piece = self._piece(number)
        height = 1.0
        slope = 0.0
        for starts, slopes, count in self._rivals:
            below = starts[piece] + slopes[piece] * (number - self.knots[piece])
            slope = slope * below**count + height * count * below ** (count - 1) * slopes[piece]
            height *= below**count
        return height, slope

    def _area(self, low: float, high: float) -> float:
        if low == high:
            return 0.0
        return (high - low) * sum(weight * self(low + (high - low) * node) for node, weight in self._gauss)


@dataclass(frozen=True)
class Plan:
    """Cutoffs, and `worths[k]`: the chance of winning with them just before draw k + 1 is seen."""

    cutoffs: Cutoffs
    worths: tuple[float, ...]


def table_worths(curve: KeepCurve, table: KeepTable) -> tuple[float, ...]:
    """The chance of winning just before each draw: v = ∫ k·W + (1 − k)·v′, where k(x) is the chance of keeping x.

    >>> round(table_worths(KeepCurve([(0.0,)]), (0.5,))[0], 9)
    0.625
    """
    worths = [curve.area_above(0.0)]
    for keeping in reversed(table):
        kept = sum(chance * curve.area_between(low, high) for low, high, chance in steps(keeping) if chance)
        worths.insert(0, kept + redraw_chance(keeping) * worths[0])
    return tuple(worths)


def follow(curve: KeepCurve, cutoffs: Cutoffs) -> Plan:
    """These cutoffs with their `table_worths`."""
    return Plan(cutoffs, table_worths(curve, cutoffs))


def best_reply(curve: KeepCurve, draws: int) -> Plan:
    """The best cutoffs against this curve, from the last draw backwards: W(c) = v′, and v = c·v′ + ∫ from c to 1 of W.

    >>> round(best_reply(KeepCurve([(0.5,)]), 2).cutoffs[0], 6)
    0.583333
    """
    cutoffs: list[float] = []
    worths = [curve.area_above(0.0)]
    for _ in range(draws - 1):
        cutoffs.insert(0, curve.number_worth(worths[0]))
        worths.insert(0, cutoffs[0] * worths[0] + curve.area_above(cutoffs[0]))
    return Plan(tuple(cutoffs), tuple(worths))


def best_for_average(draws: int) -> Cutoffs:
    """The cutoffs that give the highest average number: the best reply to one rival who never redraws."""
    return best_reply(KeepCurve([()]), draws).cutoffs


@lru_cache(maxsize=128)
def equilibrium(players: int, draws: int) -> Cutoffs:
    """The cutoffs c = best_reply(c), found by moving halfway to the best reply until nothing moves.

    >>> round(equilibrium(2, 2)[0], 9)
    0.618033989
    """
    cutoffs = (0.5,) * (draws - 1)
    for _ in range(500):
        reply = best_reply(KeepCurve([cutoffs] * (players - 1)), draws).cutoffs
        if max(abs(new - old) for new, old in zip(reply, cutoffs, strict=True)) < 1e-14:
            break
        cutoffs = tuple((new + old) / 2 for new, old in zip(reply, cutoffs, strict=True))
    return cutoffs


def gap(cutoffs: KeepTable, players: int) -> float:
    """The most that one player gains by leaving cutoffs, or any table, that all follow.

    Holding x, the gain is max(W, best v′) − k·W − (1 − k)·own v′. That is convex in W, so it peaks where a span ends.

    >>> gap(equilibrium(2, 2), 2) < 1e-12
    True
    """
    curve = KeepCurve([cutoffs] * (players - 1))
    own = table_worths(curve, cutoffs)
    best = best_reply(curve, len(cutoffs) + 1).worths
    gains = (
        max(keep, best[draw]) - chance * keep - (1 - chance) * own[draw]
        for draw, keeping in enumerate(cutoffs, 1)
        for low, high, chance in steps(keeping)
        for keep in (curve(low), curve(high))
    )
    return max(0.0, *gains)
