"""Bank rules and backward induction, for cash and duel alike.

`prizes[f − 1]` is what banking face f brings: f dollars, or the chance that f beats the rival. The last roll is
worth the average prize. Any earlier roll is worth the average of max(prize, worth of the next roll − cost).
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..core.arrays import Floats


class Threshold(NamedTuple):
    """Bank `face` with this `chance`, and every higher face always."""

    face: int
    chance: float = 1.0

    def chances(self, sides: int) -> Floats:
        faces = np.arange(1, sides + 1)
        return np.where(faces == self.face, self.chance, faces > self.face)


BankRule = tuple[Threshold, ...]
"""A threshold for each roll but the last."""


@dataclass(frozen=True)
class Plan:
    """A rule, and `worths[k]`: what following it brings just before roll k + 1, that roll's cost aside."""

    rule: BankRule
    worths: tuple[float, ...]


def endings(rule: BankRule, sides: int) -> Floats:
    """[roll − 1, face − 1]: the chance of ending on that roll with that face."""
    chances, reach = np.zeros((len(rule) + 1, sides)), 1.0
    for roll, threshold in enumerate((*rule, Threshold(1))):
        banks = threshold.chances(sides)
        chances[roll] = reach * banks / sides
        reach *= 1 - banks.mean()
    return chances


def duel_prizes(rival: BankRule, sides: int) -> Floats:
    """The chance that each face beats the rival's bank, a tie counting half."""
    banked: Floats = endings(rival, sides).sum(axis=0)
    return np.cumsum(banked) - banked / 2


def follow(rule: BankRule, prizes: Floats, cost: float = 0) -> Plan:
    worths = [float(prizes.mean())]
    for threshold in reversed(rule):
        banks = threshold.chances(len(prizes))
        worths.insert(0, float((banks * prizes + (1 - banks) * (worths[0] - cost)).mean()))
    return Plan(rule, tuple(worths))


def best_reply(prizes: Floats, rolls: int, cost: float = 0) -> Plan:
    rule: list[Threshold] = []
    worths = [float(prizes.mean())]
    for _ in range(rolls - 1):
        roll_on = worths[0] - cost
        rule.insert(0, Threshold(min(int(np.searchsorted(prizes, roll_on - 1e-13)) + 1, len(prizes))))
        worths.insert(0, float(np.maximum(prizes, roll_on).mean()))
    return Plan(tuple(rule), tuple(worths))


def gap(rule: BankRule, prizes: Floats, cost: float = 0) -> float:
    own, best = follow(rule, prizes, cost), best_reply(prizes, len(rule) + 1, cost)
    gains = [0.0]
    for threshold, own_next, best_next in zip(rule, own.worths[1:], best.worths[1:], strict=True):
        banks = threshold.chances(len(prizes))
        followed = banks * prizes + (1 - banks) * (own_next - cost)
        gains.append(float((np.maximum(prizes, best_next - cost) - followed).max()))
    return max(gains)


@lru_cache(maxsize=64)
def solve_cash(sides: int, rolls: int, cost: float = 0) -> tuple[BankRule, tuple[Fraction, ...]]:
    """The best rule for cash and the worth before each roll, in exact fractions. A tie is banked.

    With six sides the worths, from the last roll backwards, are 7/2, 17/4, 14/3, 89/18, 277/54 and 1709/324.
    """
    rule: list[Threshold] = []
    worths = [Fraction(sides + 1, 2)]
    for _ in range(rolls - 1):
        roll_on = worths[0] - Fraction(str(cost))
        face = max(1, math.ceil(roll_on))
        rule.insert(0, Threshold(face))
        worths.insert(0, ((face - 1) * roll_on + sum(range(face, sides + 1))) / sides)
    return tuple(rule), tuple(worths)
