"""The booth's learners: each is taken to have a cutoff, which either moves with the rules or ignores them."""

import math
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import cast

import numpy as np

from ...coaching.record import Decision
from ...core.arrays import Floats
from ...core.chart import Axis, Chart, Series
from ...core.positions import Position
from ...core.rules import AnyRules
from ...core.scale import plural
from ...core.setup import Setup
from ...teaching.inference import CONVINCING, FEWEST_SLIPS, beliefs
from ...teaching.tutor import OFTEN, SAMPLE, Habit, Tutor, commonest
from .. import solver
from ..analysis import BoothAnalysis
from ..rules import KEEP

SETTLES, GREEDY, ONE_CUTOFF = "settles", "greedy", "one-cutoff"
SHIFTS = np.array([0, *range(-70, 0), *range(1, 41)]) / 100
FIXED = np.arange(101) / 100
NOISES = ((0.004, 0.02), (0.008, 0.14), (0.035, 0.05))
TOLERANCE = 0.015  # A cutoff this near the best one is as good as right.
LIKELY = 0.75  # Once a cutoff is surely wrong, this is enough to say that it is also stuck.
DISTINCT = 0.05  # Best cutoffs this far apart call for different play.
NEAREST, USUAL_DISTANCES = 0.015, (0.08, 0.08, 0.25)  # How far from the cutoff a drill's numbers lie.
BINS = 20


class BoothTutor(Tutor):
    habit_keys = (SETTLES, GREEDY, ONE_CUTOFF)
    variations = ({"players": 3}, {"draws": 3}, {"players": 5}, {"players": 4, "draws": 4})

    def name_rules(self, game: AnyRules) -> str:
        return f"with {game.rules['players']} players and {game.rules['draws']} draws"

    def habits(self, decisions: Sequence[Decision]) -> Sequence[Habit]:
        slips = [(decision.setup, int(decision.position["draw"])) for decision in decisions if decision.share]
        if len(slips) < FEWEST_SLIPS:
            return ()
        numbers = np.array([decision.position["number"] for decision in decisions])
        bests = np.array([_cutoff(decision.setup, decision.position) for decision in decisions])
        sides = np.array([1.0 if decision.action == KEEP else -1.0 for decision in decisions])
        margins = np.concatenate((numbers - bests - SHIFTS[:, None], numbers - FIXED[:, None]))
        chances = beliefs(margins * sides, NOISES)
        setup, draw = commonest(slips)
        best, fixed = _analysis(setup).plan.cutoffs[draw - 1], chances[len(SHIFTS) :]
        cutoffs = np.concatenate((np.clip(best + SHIFTS, 0, 1), FIXED))
        astray = max(chances[side * (cutoffs - best) > TOLERANCE].sum() for side in (-1, 1)) >= CONVINCING
        if np.ptp(bests) >= DISTINCT and fixed.sum() >= (LIKELY if astray else CONVINCING):
            return self._one_cutoff(setup, draw, *_spread(FIXED, fixed))
        return self._shifted(setup, draw, *_spread(cutoffs, chances)) if astray else ()

    def _shifted(self, setup: Setup, draw: int, low: float, middle: float, high: float) -> Sequence[Habit]:
        bests = _analysis(setup).plan.cutoffs
        best = bests[draw - 1]
        words = f"You play as if your cutoff were {low:.2f}–{high:.2f}. {self._best(setup, draw)}"
        if middle < best:
            key, step = SETTLES, "winning" if middle > 0.45 else "average"
            tip = f"A fair number is not enough: it has to beat everyone else's. Draw again under {best:.3f}."
        else:
            key, step = GREEDY, "indifference"
            tip = f"A fresh draw is usually worse than a good number in hand. Keep anything over {best:.3f}."
        loss = _loss(setup, tuple(min(1, max(0, cutoff + middle - best)) for cutoff in bests))
        rule = f"A cutoff of {middle:.2f}" if len(bests) == 1 else f"Being {abs(middle - best):.2f} out on every draw"
        return (Habit(key, f"cutoff near {middle:.2f}", words, tip, step, rule, setup, loss),)

    def _one_cutoff(self, setup: Setup, draw: int, low: float, middle: float, high: float) -> Sequence[Habit]:
        words = (
            f"You play as if your cutoff were {low:.2f}–{high:.2f}, even when the best one moves. "
            f"{self._best(setup, draw)}"
        )
        tip = "Move your cutoff: the more rivals there are, or the more draws you have left, the fussier you should be."
        loss = _loss(setup, (middle,) * len(_analysis(setup).plan.cutoffs))
        label, rule = f"cutoff stuck near {middle:.2f}", f"A cutoff of {middle:.2f}"
        return (Habit(ONE_CUTOFF, label, words, tip, "transfer", rule, setup, loss),)

    def _best(self, setup: Setup, draw: int) -> str:
        bests = _analysis(setup).plan.cutoffs
        when = f" on draw {draw}" if len(bests) > 1 else ""
        return f"The best{when} {self.setting(setup)} is {bests[draw - 1]:.3f}."

    def chart(self, setup: Setup, decisions: Sequence[Decision]) -> Chart:
        draw = commonest(int(decision.position["draw"]) for decision in decisions)
        shown = [decision for decision in decisions if decision.position["draw"] == draw]
        best = _analysis(setup).plan.cutoffs[draw - 1]
        # The cutoff is an edge between bins, so that perfect play lies exactly on the line.
        numbers = np.array([decision.position["number"] for decision in shown])
        _, bins = np.unique(np.floor((numbers - best) * BINS), return_inverse=True)
        counts, keeps = np.bincount(bins), np.bincount(bins, [decision.action == KEEP for decision in shown])
        points = list(zip((np.bincount(bins, numbers) / counts).tolist(), (keeps / counts).tolist(), strict=True))
        series = (
            Series("Best rule", "line", ((0, 0), (best, 0), (best, 1), (1, 1)), "best"),
            Series("Choices", "dots", [(x, kept) for x, kept in points if abs(kept - (x >= best)) < OFTEN]),
            Series(
                "Often wrong", "marker", [(x, kept) for x, kept in points if abs(kept - (x >= best)) >= OFTEN], "you"
            ),
        )
        summary = (
            f"The best rule keeps from {best:.3f}, and {sum(not decision.share for decision in shown):,} of "
            f"{plural(len(shown), 'choice')} on draw {draw} agreed. Each dot pools nearby numbers."
        )
        axes = Axis("Number in hand", 0, 1), Axis("How often kept", 0, 1, "percent")
        return Chart("Which numbers were kept?", summary, *axes, series)

    def positions(self, setup: Setup, random: Random) -> Sequence[Position]:
        draws = list(enumerate(_analysis(setup).plan.cutoffs, 1))
        spots = [
            (draw, round(cutoff + side * (NEAREST + random.expovariate(1 / random.choice(USUAL_DISTANCES))), 3))
            for draw, cutoff in random.choices(draws, k=SAMPLE // 2)
            for side in (-1, 1)
        ]
        return [{"draw": draw, "number": number} for draw, number in spots if 0 < number < 1]

    def tempts(self, key: str, setup: Setup, position: Position) -> bool:
        return key == ONE_CUTOFF or (position["number"] < _cutoff(setup, position)) == (key == SETTLES)


def _analysis(setup: Setup) -> BoothAnalysis:
    return cast(BoothAnalysis, setup.analysis)


def _cutoff(setup: Setup, position: Position) -> float:
    return _analysis(setup).plan.cutoffs[int(position["draw"]) - 1]


def _spread(cutoffs: Floats, chances: Floats) -> tuple[float, float, float]:
    """The median, between the ends of a 90% interval that is rounded outwards."""
    order = np.argsort(cutoffs)
    below = np.cumsum(chances[order]) / chances.sum()
    low, middle, high = cutoffs[order][np.searchsorted(below, (0.05, 0.5, 0.95))].tolist()
    return max(0, math.floor(100 * low - 0.5) / 100), round(middle, 2), min(1, math.ceil(100 * high + 0.5) / 100)


@lru_cache(maxsize=512)
def _loss(setup: Setup, cutoffs: solver.Cutoffs) -> float:
    return setup.analysis.start_worth - solver.follow(_analysis(setup).curve, cutoffs).worths[0]
