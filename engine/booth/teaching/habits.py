"""The styles of a booth player: a cutoff that moves with the rules or ignores them, judged more or less roughly."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...core.arrays import Floats
from ...core.positions import Position
from ...core.rules import Action
from ...core.setup import Setup
from ...teaching.inference import HABIT_PRIOR, SOUND_PRIOR, Indices, Styles, roughly, stopping_losses
from .. import solver
from ..analysis import BoothAnalysis
from ..rules import KEEP

SHIFTS = np.array([0, *range(-70, 0), *range(1, 41)]) / 100  # Suspects that move with the best cutoff.
FIXED = np.arange(101) / 100  # Suspects that ignore the rules.
NOISES = ((0.004, 0.01), (0.015, 0.02), (0.008, 0.14), (0.035, 0.03))  # The blur and slip of each kind of player.
SOUND_NOISES = (0.45, 0.35, 0.15, 0.05)  # How common each kind is among sound players: few of them are vague.
USUAL_ERROR = 0.25  # Cutoffs get rarer as they lie further from the best one.
NUMBERS = (np.arange(400) + 0.5) / 400  # A price is summed over these.

_BLURS, _SLIPS = np.repeat(NOISES, len(SHIFTS) + len(FIXED), axis=0).T


@dataclass(frozen=True)
class Cutoffs(Styles):
    """For each of `NOISES`, the `SHIFTS` and then the `FIXED` cutoffs."""

    @property
    def priors(self) -> Floats:
        errors = np.concatenate((SHIFTS[1:], FIXED - solver.equilibrium(2, 2)[0]))
        odds = np.exp(-np.abs(errors) / USUAL_ERROR)
        habits = HABIT_PRIOR * odds / odds.sum() / len(NOISES)
        return np.array([[SOUND_PRIOR * share, *habits] for share in SOUND_NOISES]).ravel()

    def chances(self, setup: Setup, position: Position) -> Floats:
        keeps = roughly(position["number"] - _cutoffs(best_cutoff(setup, position)), _BLURS, _SLIPS)
        return np.array([1 - keeps, keeps])

    def row(self, action: Action) -> int:
        return int(action == KEEP)

    def losses(self, setup: Setup, styles: Indices) -> Floats:
        keeps = [roughly(NUMBERS - _cutoffs(best)[styles, None], _BLURS[styles, None]) for best in best_cutoffs(setup)]
        return stopping_losses(keeps, _gains(setup))


def best_cutoffs(setup: Setup) -> solver.Cutoffs:
    """A higher number never wins less often, so the best reply is a cutoff however the rivals play."""
    return setup.analysis_as(BoothAnalysis).plan.cutoffs


def best_cutoff(setup: Setup, position: Position) -> float:
    return best_cutoffs(setup)[int(position["draw"]) - 1]


@lru_cache(maxsize=64)
def _cutoffs(best: float) -> Floats:
    """Each style's cutoff, where this is the best one."""
    return np.tile(np.concatenate((best + SHIFTS, FIXED)), len(NOISES))


@lru_cache(maxsize=64)
def _gains(setup: Setup) -> list[Floats]:
    """For each draw but the last, how much better it is to keep each of `NUMBERS` than to draw again."""
    analysis = setup.analysis_as(BoothAnalysis)
    kept = np.array([analysis.curve(number) for number in NUMBERS.tolist()])
    return [kept - redrawn for redrawn in analysis.plan.worths[1:]]
