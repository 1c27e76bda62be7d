"""The booth's learners: each is taken to have a cutoff, which either moves with the rules or ignores them."""

import math
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from random import Random

import numpy as np

from ...coaching.record import Decision
from ...core.arrays import Floats
from ...core.chart import Axis, Chart, Series
from ...core.messages import say, say_count, sentences
from ...core.positions import Position
from ...core.rules import AnyRules
from ...core.setup import Setup
from ...teaching.inference import CONVINCING, FEWEST_SLIPS, beliefs
from ...teaching.tutor import OFTEN, SAMPLE, Habit, Tutor, commonest
from .. import solver
from ..analysis import BoothAnalysis
from ..rules import KEEP


class BoothHabit(StrEnum):
    SETTLES = "settles"
    GREEDY = "greedy"
    ONE_CUTOFF = "one-cutoff"


SETTLES, GREEDY, ONE_CUTOFF = BoothHabit
SHIFTS = np.array([0, *range(-70, 0), *range(1, 41)]) / 100  # Suspects that move with the best cutoff.
FIXED = np.arange(101) / 100  # Suspects that ignore the rules.
NOISES = ((0.004, 0.02), (0.008, 0.14), (0.035, 0.05))  # The blur and slip of each kind of player.
TOLERANCE = 0.015  # A cutoff this near the best one is as good as right.
LIKELY = 0.75  # Once a cutoff is surely wrong, this is enough to say that it is also stuck.
DISTINCT = 0.05  # Best cutoffs this far apart call for different play.
NEAREST = 0.015  # A drill's numbers lie at least this far from the cutoff.
USUAL_DISTANCES = (0.08, 0.08, 0.25)  # How much further they lie, on average.
BINS = 20


class BoothTutor(Tutor):
    habit_keys = tuple(BoothHabit)
    variations = ({"players": 3}, {"draws": 3}, {"players": 5}, {"players": 4, "draws": 4})

    def name_rules(self, game: AnyRules) -> str:
        players = say_count("{count} player", "{count} players", game.rules["players"])
        draws = say_count("{count} draw", "{count} draws", game.rules["draws"])
        return say("with {players} and {draws}", players=players, draws=draws)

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
        best = _best_cutoffs(setup)[draw - 1]
        fixed = chances[len(SHIFTS) :]
        cutoffs = np.concatenate((np.clip(best + SHIFTS, 0, 1), FIXED))
        astray = max(chances[side * (cutoffs - best) > TOLERANCE].sum() for side in (-1, 1)) >= CONVINCING
        if np.ptp(bests) >= DISTINCT and fixed.sum() >= (LIKELY if astray else CONVINCING):
            return self._one_cutoff(setup, draw, *_spread(FIXED, fixed))
        return self._shifted(setup, draw, *_spread(cutoffs, chances)) if astray else ()

    def _shifted(self, setup: Setup, draw: int, low: float, middle: float, high: float) -> Sequence[Habit]:
        bests = _best_cutoffs(setup)
        best = bests[draw - 1]
        belief = say("You play as if your cutoff were {low:.2f}–{high:.2f}.", low=low, high=high)
        if middle < best:
            key = SETTLES
            step = "winning" if middle > 0.45 else "average"
            tip = say(
                "A fair number is not enough: it has to beat everyone else's. Draw again under {best:.3f}.", best=best
            )
        else:
            key = GREEDY
            step = "indifference"
            tip = say(
                "A fresh draw is usually worse than a good number in hand. Keep anything over {best:.3f}.", best=best
            )
        if len(bests) == 1:
            rule = say("A cutoff of {cutoff:.2f}", cutoff=middle)
        else:
            rule = say("Being {distance:.2f} out on every draw", distance=abs(middle - best))
        label = say("cutoff near {cutoff:.2f}", cutoff=middle)
        loss = _loss(setup, tuple(min(1, max(0, cutoff + middle - best)) for cutoff in bests))
        return (Habit(key, label, sentences(belief, self._best(setup, draw)), tip, step, rule, setup, loss),)

    def _one_cutoff(self, setup: Setup, draw: int, low: float, middle: float, high: float) -> Sequence[Habit]:
        belief = say(
            "You play as if your cutoff were {low:.2f}–{high:.2f}, even when the best one moves.", low=low, high=high
        )
        habit = Habit(
            key=ONE_CUTOFF,
            label=say("cutoff stuck near {cutoff:.2f}", cutoff=middle),
            words=sentences(belief, self._best(setup, draw)),
            tip=say(
                "Move your cutoff: the more rivals there are, or the more draws you have left, "
                "the fussier you should be."
            ),
            lesson_step="transfer",
            rule=say("A cutoff of {cutoff:.2f}", cutoff=middle),
            setup=setup,
            loss=_loss(setup, (middle,) * len(_best_cutoffs(setup))),
        )
        return (habit,)

    def _best(self, setup: Setup, draw: int) -> str:
        bests = _best_cutoffs(setup)
        values = {"setting": self.setting(setup), "cutoff": bests[draw - 1]}
        if len(bests) == 1:
            return say("The best {setting} is {cutoff:.3f}.", **values)
        return say("The best on draw {draw} {setting} is {cutoff:.3f}.", draw=draw, **values)

    def chart(self, setup: Setup, decisions: Sequence[Decision]) -> Chart:
        draw = commonest(int(decision.position["draw"]) for decision in decisions)
        shown = [decision for decision in decisions if decision.position["draw"] == draw]
        best = _best_cutoffs(setup)[draw - 1]
        # The cutoff is an edge between bins, so that perfect play lies exactly on the line.
        numbers = np.array([decision.position["number"] for decision in shown])
        _, bins = np.unique(np.floor((numbers - best) * BINS), return_inverse=True)
        counts = np.bincount(bins)
        middles = np.bincount(bins, numbers) / counts
        keep_rates = np.bincount(bins, [decision.action == KEEP for decision in shown]) / counts
        points = list(zip(middles.tolist(), keep_rates.tolist(), strict=True))
        astray = [(number, kept) for number, kept in points if abs(kept - (number >= best)) >= OFTEN]
        series = (
            Series(say("Best rule"), "line", ((0, 0), (best, 0), (best, 1), (1, 1)), "best"),
            Series(say("Choices"), "dots", [point for point in points if point not in astray]),
            Series(say("Often wrong"), "marker", astray, "you"),
        )
        agreement = say_count(
            "The best rule keeps from {best:.3f}, and {right} of {count} choice on draw {draw} agreed.",
            "The best rule keeps from {best:.3f}, and {right} of {count} choices on draw {draw} agreed.",
            len(shown),
            best=best,
            right=sum(not decision.share for decision in shown),
            draw=draw,
        )
        summary = sentences(agreement, say("Each dot pools nearby numbers."))
        axes = Axis(say("Number in hand"), 0, 1), Axis(say("How often kept"), 0, 1, "percent")
        return Chart(say("Which numbers were kept?"), summary, *axes, series)

    def positions(self, setup: Setup, random: Random) -> Sequence[Position]:
        draws = list(enumerate(_best_cutoffs(setup), 1))
        spots = [
            (draw, round(cutoff + side * (NEAREST + random.expovariate(1 / random.choice(USUAL_DISTANCES))), 3))
            for draw, cutoff in random.choices(draws, k=SAMPLE // 2)
            for side in (-1, 1)
        ]
        return [{"draw": draw, "number": number} for draw, number in spots if 0 < number < 1]

    def tempts(self, key: str, setup: Setup, position: Position) -> bool:
        return key == ONE_CUTOFF or (position["number"] < _cutoff(setup, position)) == (key == SETTLES)


def _best_cutoffs(setup: Setup) -> solver.Cutoffs:
    """A higher number never wins less often, so the best reply is a cutoff however the rivals play."""
    return setup.analysis_as(BoothAnalysis).plan.cutoffs


def _cutoff(setup: Setup, position: Position) -> float:
    return _best_cutoffs(setup)[int(position["draw"]) - 1]


def _spread(cutoffs: Floats, chances: Floats) -> tuple[float, float, float]:
    """The median, between the ends of a 90% interval that is rounded outwards."""
    order = np.argsort(cutoffs)
    below = np.cumsum(chances[order]) / chances.sum()
    low, middle, high = cutoffs[order][np.searchsorted(below, (0.05, 0.5, 0.95))].tolist()
    return max(0, math.floor(100 * low - 0.5) / 100), round(middle, 2), min(1, math.ceil(100 * high + 0.5) / 100)


@lru_cache(maxsize=512)
def _loss(setup: Setup, cutoffs: solver.Cutoffs) -> float:
    analysis = setup.analysis_as(BoothAnalysis)
    return analysis.start_worth - solver.follow(analysis.curve, cutoffs).worths[0]
