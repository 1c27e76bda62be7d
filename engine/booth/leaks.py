"""Where a table loses to the best reply: each number played wrongly costs the gap between keeping and drawing again."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..analysis.critique import Leak
from ..core.figures import number
from ..core.messages import say
from ..core.rules import Action
from ..core.scale import digits_apart
from .rules import KEEP, REDRAW, BoothRules
from .solver import KeepCurve, best_reply
from .table import Keeping, KeepTable, redraw_chance, steps


class _Stretch(NamedTuple):
    """Numbers that share a better action and a chance of missing it."""

    low: float
    high: float
    better: Action
    missed: float


def find_leaks(game: BoothRules, table: KeepTable, curve: KeepCurve) -> Iterator[Leak]:
    """A leak for each unbroken run of numbers that `table` plays wrongly against `curve`. They add up to its loss."""
    plan = best_reply(curve, game.draws)
    reach = 1.0
    for draw, (keeping, cutoff) in enumerate(zip(table, plan.cutoffs, strict=True), 1):
        for better, neighbours in groupby(_stretches(keeping, cutoff), lambda part: part.better if part.missed else ""):
            if better:
                run = list(neighbours)
                cost = sum(_cost(stretch, curve, plan.worths[draw]) for stretch in run)
                yield _leak(game, draw, run, better, reach * cost)
        reach *= redraw_chance(keeping)


def _stretches(keeping: Keeping, cutoff: float) -> Iterator[_Stretch]:
    for low, high, chance in steps(keeping):
        if low < cutoff:
            yield _Stretch(low, min(high, cutoff), REDRAW, chance)
        if high > cutoff:
            yield _Stretch(max(low, cutoff), high, KEEP, 1 - chance)


def _cost(stretch: _Stretch, curve: KeepCurve, redraw_worth: float) -> float:
    low, high, _, missed = stretch
    return missed * abs(curve.area_between(low, high) - (high - low) * redraw_worth)


def _leak(game: BoothRules, draw: int, run: Sequence[_Stretch], better: Action, cost: float) -> Leak:
    low, high = run[0].low, run[-1].high
    digits = digits_apart(low, high, 3)
    where = say("{low} to {high} on draw {draw}", low=number(low, digits), high=number(high, digits), draw=draw)
    played = KEEP if better == REDRAW else REDRAW
    middle = {"draw": draw, "number": (low + high) / 2}
    at_times = any(stretch.missed < 1 for stretch in run)
    return Leak(where, game.name_actions([played]), game.name_actions([better]), cost, middle, better, at_times)
