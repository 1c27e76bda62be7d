"""The booth's learners: each is taken to have a cutoff, which either moves with the rules or ignores them."""

import math
from collections.abc import Sequence
from enum import StrEnum
from random import Random

import numpy as np

from ...coaching.record import Decision
from ...core.arrays import Floats
from ...core.chart import Axis, Chart, Series, SeriesKind, Tone, Unit
from ...core.messages import say, say_count, sentences
from ...core.positions import Position
from ...core.rules import AnyRules
from ...core.setup import Setup
from ...teaching.inference import CONVINCING, FEWEST_SLIPS, believe, priced, spread
from ...teaching.tutor import OFTEN, SAMPLE, Habit, Tutor, commonest
from ..rules import KEEP
from .habits import FIXED, NOISES, SHIFTS, Cutoffs, best_cutoff, best_cutoffs


class BoothHabit(StrEnum):
    SETTLES = "settles"
    GREEDY = "greedy"
    ONE_CUTOFF = "one-cutoff"


SETTLES, GREEDY, ONE_CUTOFF = BoothHabit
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

    def styles(self, decisions: Sequence[Decision]) -> Cutoffs:
        return Cutoffs()

    def habits(self, decisions: Sequence[Decision]) -> Sequence[Habit]:
        slips = [(decision.setup, int(decision.position["draw"])) for decision in decisions if decision.share]
        if len(slips) < FEWEST_SLIPS:
            return ()
        belief = believe(Cutoffs(), decisions).reshape(len(NOISES), -1)
        setup, draw = commonest(slips)
        best = best_cutoffs(setup)[draw - 1]
        cutoffs = np.concatenate((np.clip(best + SHIFTS, 0, 1), FIXED))
        fixed = np.arange(len(cutoffs)) >= len(SHIFTS)
        too_low = belief[:, cutoffs < best - TOLERANCE].sum() >= CONVINCING
        astray = too_low or belief[:, cutoffs > best + TOLERANCE].sum() >= CONVINCING
        varied = np.ptp([best_cutoff(decision.setup, decision.position) for decision in decisions]) >= DISTINCT
        if varied and belief[:, fixed].sum() >= (LIKELY if astray else CONVINCING):
            return (self._habit(ONE_CUTOFF, setup, draw, cutoffs, belief * fixed),)
        return (self._habit(SETTLES if too_low else GREEDY, setup, draw, cutoffs, belief),) if astray else ()

    def _habit(self, key: BoothHabit, setup: Setup, draw: int, cutoffs: Floats, belief: Floats) -> Habit:
        """From belief[noise, rule], and each rule's cutoff on this draw."""
        low, middle, high = spread(np.tile(cutoffs, len(NOISES)), belief.ravel())
        ends = {"low": max(0, math.floor(100 * low - 0.5) / 100), "high": min(1, math.ceil(100 * high + 0.5) / 100)}
        best = best_cutoffs(setup)[draw - 1]
        does = say("You tend to keep from about {low:.2f}–{high:.2f}.", **ends)
        label = say("keeps from {low:.2f}–{high:.2f}", **ends)
        if key == SETTLES:
            bare = sentences(does, say("That keeps numbers that are too low."))
            step = _step_against_settling(middle, best)
            tip = say(
                "A fair number is not enough: it has to beat everyone else's. Draw again under {best:.3f}.", best=best
            )
        elif key == GREEDY:
            bare = sentences(does, say("That throws good numbers away."))
            step = "indifference"
            tip = say(
                "A fresh draw is usually worse than a good number in hand. Keep anything over {best:.3f}.", best=best
            )
        else:
            does = say("You tend to keep from about {low:.2f}–{high:.2f}, even when the rules change.", **ends)
            label = say("always keeps from {low:.2f}–{high:.2f}", **ends)
            bare = does
            step = "transfer"
            tip = say("The more rivals there are, or the more draws you have left, the fussier you should be.")
        words = sentences(does, self._best(setup, draw))
        loss, loss_range = priced(Cutoffs(), setup, belief.ravel())
        return Habit(key, label, words, tip, step, say("Playing like that"), setup, loss, bare, loss_range)

    def _best(self, setup: Setup, draw: int) -> str:
        bests = best_cutoffs(setup)
        values = {"setting": self.setting(setup), "cutoff": bests[draw - 1]}
        if len(bests) == 1:
            return say("It is best to keep from {cutoff:.3f} {setting}.", **values)
        return say("On draw {draw} it is best to keep from {cutoff:.3f} {setting}.", draw=draw, **values)

    def chart(self, setup: Setup, decisions: Sequence[Decision]) -> Chart:
        draw = commonest(int(decision.position["draw"]) for decision in decisions)
        shown = [decision for decision in decisions if decision.position["draw"] == draw]
        best = best_cutoffs(setup)[draw - 1]
        # The cutoff is an edge between bins, so that perfect play lies exactly on the line.
        numbers = np.array([decision.position["number"] for decision in shown])
        _, bins = np.unique(np.floor((numbers - best) * BINS), return_inverse=True)
        counts = np.bincount(bins)
        middles = np.bincount(bins, numbers) / counts
        keep_rates = np.bincount(bins, [decision.action == KEEP for decision in shown]) / counts
        points = list(zip(middles.tolist(), keep_rates.tolist(), strict=True))
        astray = [(number, kept) for number, kept in points if abs(kept - (number >= best)) >= OFTEN]
        series = (
            Series(say("Best rule"), SeriesKind.LINE, ((0, 0), (best, 0), (best, 1), (1, 1)), Tone.BEST),
            Series(say("Choices"), SeriesKind.DOTS, [point for point in points if point not in astray]),
            Series(say("Often wrong"), SeriesKind.MARKER, astray, Tone.YOU),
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
        axes = Axis(say("Number in hand"), 0, 1), Axis(say("How often kept"), 0, 1, Unit.PERCENT)
        return Chart(say("Which numbers were kept?"), summary, *axes, series)

    def positions(self, setup: Setup, random: Random) -> Sequence[Position]:
        draws = list(enumerate(best_cutoffs(setup), 1))
        spots = [
            (draw, round(cutoff + side * (NEAREST + random.expovariate(1 / random.choice(USUAL_DISTANCES))), 3))
            for draw, cutoff in random.choices(draws, k=SAMPLE // 2)
            for side in (-1, 1)
        ]
        return [{"draw": draw, "number": number} for draw, number in spots if 0 < number < 1]

    def tempts(self, key: str, setup: Setup, position: Position) -> bool:
        return key == ONE_CUTOFF or (position["number"] < best_cutoff(setup, position)) == (key == SETTLES)


def _step_against_settling(cutoff: float, best: float) -> str:
    """The lesson's step whose answer this cutoff gets wrong."""
    if best > 0.65:
        return "transfer"
    return "average" if cutoff <= 0.45 else "winning" if cutoff <= 0.55 else "golden"
