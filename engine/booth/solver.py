"""The booth's mathematics.

A player with cutoffs c₁, c₂, … ends below x with a chance F(x) that is piecewise linear. Keeping x wins with
W(x), the product of the rivals' F. The last draw is worth ∫W, and a draw with cutoff c, followed by play worth v,
is worth c·v + ∫ from c to 1 of W. The best cutoff solves W(c) = v. With two players and two draws that makes
C² = C/2 + (1 − C)²/2, so C = (√5 − 1)/2.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

from numpy.polynomial.legendre import leggauss

Cutoffs = tuple[float, ...]
"""For each draw but the last, the lowest number that is kept."""

# Five Gauss points integrate a polynomial of degree 9 exactly, which covers nine rivals.
GAUSS = [((float(node) + 1) / 2, float(weight) / 2) for node, weight in zip(*leggauss(5), strict=True)]


def _density(cutoffs: Cutoffs, number: float) -> float:
    """How thickly a player's final number falls at `number`."""
    density, reach = 0.0, 1.0
    for cutoff in cutoffs:
        density += reach * (number >= cutoff)
        reach *= cutoff
    return density + reach


class KeepCurve:
    """W(x): the chance that keeping x beats every rival."""

    def __init__(self, rivals: Sequence[Cutoffs]) -> None:
        self.knots = sorted({0.0, 1.0}.union(*rivals))
        self._widths = [high - low for low, high in pairwise(self.knots)]
        self._rivals = [self._pieces(cutoffs, count) for cutoffs, count in Counter(rivals).items()]
        areas = (self._area(low, high) for low, high in pairwise(self.knots))
        self._areas_below = list(accumulate(areas, initial=0.0))

    def __call__(self, number: float) -> float:
        return self.height_and_slope(number)[0]

    def area_above(self, cutoff: float) -> float:
        piece = self._piece(cutoff)
        return self._areas_below[-1] - self._areas_below[piece] - self._area(self.knots[piece], cutoff)

    def number_worth(self, worth: float) -> float:
        """The number at which the curve reaches `worth`. W is convex, so Newton's method descends to it from 1."""
        number = 1.0
        for _ in range(100):
            height, slope = self.height_and_slope(number)
            step = (height - worth) / slope
            number -= step
            if step < 1e-15:
                break
        return number

    def _pieces(self, cutoffs: Cutoffs, count: int) -> tuple[list[float], list[float], int]:
        slopes = [_density(cutoffs, knot) for knot in self.knots[:-1]]
        rises = (slope * width for slope, width in zip(slopes, self._widths, strict=True))
        return list(accumulate(rises, initial=0.0)), slopes, count

    def _piece(self, number: float) -> int:
        return min(bisect_right(self.knots, number), len(self._widths)) - 1

    def height_and_slope(self, number: float) -> tuple[float, float]:
        piece = self._piece(number)
        height, slope = 1.0, 0.0
        for starts, slopes, count in self._rivals:
            below = starts[piece] + slopes[piece] * (number - self.knots[piece])
            slope = slope * below**count + height * count * below ** (count - 1) * slopes[piece]
            height *= below**count
        return height, slope

    def _area(self, low: float, high: float) -> float:
        if low == high:
            return 0.0
        return (high - low) * sum(weight * self(low + (high - low) * node) for node, weight in GAUSS)


@dataclass(frozen=True)
class Plan:
    """Cutoffs, and `worths[k]`: the chance of winning with them just before draw k + 1 is seen."""

    cutoffs: Cutoffs
    worths: tuple[float, ...]


def follow(curve: KeepCurve, cutoffs: Cutoffs) -> Plan:
    worths = [curve.area_above(0.0)]
    for cutoff in reversed(cutoffs):
        worths.insert(0, cutoff * worths[0] + curve.area_above(cutoff))
    return Plan(cutoffs, tuple(worths))


def best_reply(curve: KeepCurve, draws: int) -> Plan:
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
    """Found by moving halfway to the best reply until nothing moves."""
    cutoffs = (0.5,) * (draws - 1)
    for _ in range(500):
        reply = best_reply(KeepCurve([cutoffs] * (players - 1)), draws).cutoffs
        if max(abs(new - old) for new, old in zip(reply, cutoffs, strict=True)) < 1e-14:
            break
        cutoffs = tuple((new + old) / 2 for new, old in zip(reply, cutoffs, strict=True))
    return cutoffs


def gap(cutoffs: Cutoffs, players: int) -> float:
    """On each draw the most is gained at the cutoff itself, from one side or the other."""
    curve = KeepCurve([cutoffs] * (players - 1))
    own, best = follow(curve, cutoffs), best_reply(curve, len(cutoffs) + 1)
    gains = [0.0]
    for cutoff, own_redraw, best_redraw in zip(cutoffs, own.worths[1:], best.worths[1:], strict=True):
        gains.append(best_redraw - curve(cutoff))
        if cutoff > 0:
            gains.append(max(curve(cutoff), best_redraw) - own_redraw)
    return max(gains)
