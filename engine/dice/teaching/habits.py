"""The bank rules that a dice player might be following, each defined for every setup."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

import numpy as np

from ...core.arrays import Floats
from ...core.positions import Position
from ...core.rules import Action
from ...core.setup import Setup
from ...teaching.inference import HABIT_PRIOR, SOUND_PRIOR, Indices, Styles, roughly, stopping_losses
from .. import bank_rule
from ..analysis import DiceAnalysis
from ..bank_rule import Threshold
from ..rules import BANK


class DiceHabit(StrEnum):
    EARLY = "banks-early"
    LATE = "holds-out"
    ONE_BAR = "one-bar"
    CASH_IN_DUEL = "cash-in-duel"
    IGNORES_FEE = "ignores-fee"


EARLY, LATE, ONE_BAR, CASH_IN_DUEL, IGNORES_FEE = DiceHabit
MOST_BARS = 20
NOISES = ((0.002, 0.02), (0.002, 0.1), (0.002, 0.2), (0.045, 0.02))  # The blur, as a share of the die, and the slip.
RATES = (1, 0.75, 0.5)  # How often a player goes by the habit, and not by the best rule.
RATE_PRIORS = (0.6, 0.25, 0.15)

# Shaped to spread over [noise, rate, rule, face].
_BLURS, _SLIPS = np.array(NOISES).T[:, :, None, None, None]
_RATES = np.array(RATES)[:, None, None]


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


@dataclass(frozen=True)
class Bankers(Styles):
    """For each of `NOISES` and each of `RATES`, the `suspects` of a player who is used to a die of `sides`."""

    sides: int

    @property
    def priors(self) -> Floats:
        others = len(suspects(Setup.from_key("dice?"), self.sides).keys) - 1
        rules = np.array([SOUND_PRIOR, *[HABIT_PRIOR / others] * others])
        return np.ravel([np.outer(RATE_PRIORS, rules) / len(NOISES)] * len(NOISES))

    def chances(self, setup: Setup, position: Position) -> Floats:
        banks = self._banks(setup, int(position["roll"]), np.array([position["face"]]), _SLIPS)[:, 0]
        return np.array([1 - banks, banks])

    def row(self, action: Action) -> int:
        return int(action == BANK)

    def losses(self, setup: Setup, styles: Indices) -> Floats:
        analysis = analysis_of(setup)
        faces = np.arange(1.0, len(analysis.prizes) + 1)
        gains = [np.array(analysis.prizes) - (rolled_on - analysis.cost) for rolled_on in analysis.plan.worths[1:]]
        return stopping_losses([self._banks(setup, roll + 1, faces)[styles] for roll in range(len(gains))], gains)

    def _banks(self, setup: Setup, roll: int, faces: Floats, slips: Floats | float = 0.0) -> Floats:
        """[style, face]: the chance of banking."""
        bars = suspects(setup, self.sides).faces[:, roll - 1, None]
        by_rule = roughly((faces + 0.5 - bars) / setup.game.rules["sides"], _BLURS, slips)
        return np.reshape(_RATES * by_rule + (1 - _RATES) * by_rule[:, :, :1], (-1, len(faces)))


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
