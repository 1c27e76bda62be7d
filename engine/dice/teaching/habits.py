"""The bank rules that a dice player might be following, each defined for every setup."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

import numpy as np

from ...core.arrays import Floats
from ...core.setup import Setup
from .. import bank_rule
from ..analysis import DiceAnalysis
from ..bank_rule import Threshold


class DiceHabit(StrEnum):
    EARLY = "banks-early"
    LATE = "holds-out"
    ONE_BAR = "one-bar"
    CASH_IN_DUEL = "cash-in-duel"
    IGNORES_FEE = "ignores-fee"


EARLY, LATE, ONE_BAR, CASH_IN_DUEL, IGNORES_FEE = DiceHabit
MOST_BARS = 20


@dataclass(frozen=True)
class Suspects:
    """faces[rule, roll − 1] is the lowest face banked, and rule 0 is the best.

    `keys` names the rules that are a habit in themselves. The others are named by the way in which they err.
    """

    faces: Floats
    keys: tuple[str, ...]

    def mildest(self, rules: Sequence[int]) -> int:
        """Of rules that fit equally well: one that is right in another mode, or else the nearest to the best."""
        distances = np.abs(self.faces - self.faces[0]).sum(axis=1)
        return min(rules, key=lambda rule: (self.keys[rule] not in (CASH_IN_DUEL, IGNORES_FEE), distances[rule]))


def analysis_of(setup: Setup) -> DiceAnalysis:
    """The best reply to the setup's rival, with what each face is worth."""
    return setup.analysis_as(DiceAnalysis)


def best_faces(setup: Setup) -> list[int]:
    """The lowest face worth banking on each roll but the last. A bar is best however the rival plays."""
    return [face for face, _ in analysis_of(setup).plan.rule]


@lru_cache(maxsize=256)
def suspects(setup: Setup, usual_sides: int) -> Suspects:
    """The rules to try against a player's choices. A bar on a die of `usual_sides` is scaled to the setup's die."""
    sides = setup.game.rules["sides"]
    rolls = setup.game.rules["rolls"]
    best = np.array(best_faces(setup))
    for_cash = np.array([face for face, _ in bank_rule.solve_cash(sides, rolls)[0]])
    rules = [
        ("", best),
        (CASH_IN_DUEL, for_cash if setup.game.contested else best),
        (IGNORES_FEE, best if setup.game.contested else for_cash),
    ]
    heights = np.unique(np.linspace(0, usual_sides - 1, min(usual_sides, MOST_BARS)).round())
    for bar in (heights * sides / usual_sides).round() + 1:
        rules += [("", np.minimum(best, bar)), ("", np.maximum(best, bar)), (ONE_BAR, np.full(len(best), bar))]
    for step in (-2, -1, 1, 2):
        misjudged_rolls = np.clip(np.arange(len(best)) + step, 0, len(best) - 1)
        rules += [("", best + step * max(1, sides // 10)), ("", best[misjudged_rolls])]
    faces = np.clip(np.array([rule for _, rule in rules], dtype=np.float64), 1, sides)
    return Suspects(faces, tuple(key for key, _ in rules))


@lru_cache(maxsize=512)
def loss(setup: Setup, faces: tuple[int, ...]) -> float:
    """What banking from these faces costs per game, beside the best rule."""
    analysis = analysis_of(setup)
    followed = bank_rule.follow(tuple(map(Threshold, faces)), np.array(analysis.prizes), analysis.cost)
    return analysis.start_worth - followed.worths[0]
