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
from ..core.tables import Row, weights_of


class Threshold(NamedTuple):
    """Bank `face` with this `chance`, and every higher face always."""

    face: int
    chance: float = 1.0

    def chances(self, sides: int) -> Floats:
        """The chance of banking each face."""
        faces = np.arange(1, sides + 1)
        return np.where(faces == self.face, self.chance, faces > self.face)

    def chance_of(self, face: int) -> float:
        """The chance of banking that one."""
        return float(self.chance if face == self.face else face > self.face)


BankRule = tuple[Threshold, ...]
"""A threshold for each roll but the last."""


class Faces(NamedTuple):
    """Bank any faces at all: those of each span, with its weight as the chance."""

    spans: Row

    def chances(self, sides: int) -> Floats:
        """The chance of banking each face."""
        return weights_of(self.spans, sides)

    def chance_of(self, face: int) -> float:
        """The chance of banking that one."""
        return float(self.chances(face)[-1])


BankTable = tuple[Threshold | Faces, ...]
"""What is banked on each roll but the last. A bank rule is a table too."""


def nearest_threshold(banked: Threshold | Faces, sides: int) -> Threshold:
    """The threshold that banks as often, on the highest faces."""
    if isinstance(banked, Threshold):
        return banked
    count = float(banked.chances(sides).sum())
    faces = max(1, math.ceil(count))
    return Threshold(sides + 1 - faces, count + 1 - faces)


@dataclass(frozen=True)
class Plan:
    """A rule, and `worths[k]`: what following it brings just before roll k + 1, that roll's cost aside."""

    rule: BankRule
    worths: tuple[float, ...]


def endings(rule: BankTable, sides: int) -> Floats:
    """[roll − 1, face − 1]: the chance of ending on that roll with that face."""
    chances = np.zeros((len(rule) + 1, sides))
    reach = 1.0
    every_roll: BankTable = (*rule, Threshold(1))
    for roll, banked in enumerate(every_roll):
        banks = banked.chances(sides)
        chances[roll] = reach * banks / sides
        reach *= 1 - banks.mean()
    return chances


def duel_prizes(rival: BankTable, sides: int) -> Floats:
    """The chance that each face beats the rival's bank, a tie counting half."""
    banked: Floats = endings(rival, sides).sum(axis=0)
    return np.cumsum(banked) - banked / 2


def table_worths(table: BankTable, prizes: Floats, cost: float = 0) -> tuple[float, ...]:
    """The worth just before each roll: v = the average of b·prize + (1 − b)·(v′ − cost), where b is the chance to bank.

    >>> table_worths((Threshold(4),), np.arange(1.0, 7))
    (4.25, 3.5)
    """
    worths = [float(prizes.mean())]
    for banked in reversed(table):
        banks = banked.chances(len(prizes))
        worths.insert(0, float((banks * prizes + (1 - banks) * (worths[0] - cost)).mean()))
    return tuple(worths)


def follow(rule: BankRule, prizes: Floats, cost: float = 0) -> Plan:
    """This rule with its `table_worths`."""
    return Plan(rule, table_worths(rule, prizes, cost))


def best_reply(prizes: Floats, rolls: int, cost: float = 0) -> Plan:
    """The best rule for these prizes, from the last roll backwards: v = the average of max(prize, v′ − cost).

    >>> [threshold.face for threshold in best_reply(np.arange(1.0, 7), 6).rule]
    [6, 5, 5, 5, 4]
    """
    rule: list[Threshold] = []
    worths = [float(prizes.mean())]
    for _ in range(rolls - 1):
        roll_on = worths[0] - cost
        rule.insert(0, Threshold(min(int(np.searchsorted(prizes, roll_on - 1e-13)) + 1, len(prizes))))
        worths.insert(0, float(np.maximum(prizes, roll_on).mean()))
    return Plan(tuple(rule), tuple(worths))


def gap(rule: BankTable, prizes: Floats, cost: float = 0) -> float:
    """The most that perfect play gains over this rule or table, on any roll and face."""
    own = table_worths(rule, prizes, cost)
    best = best_reply(prizes, len(rule) + 1, cost).worths
    gains = [0.0]
    for threshold, own_next, best_next in zip(rule, own[1:], best[1:], strict=True):
        banks = threshold.chances(len(prizes))
        followed = banks * prizes + (1 - banks) * (own_next - cost)
        gains.append(float((np.maximum(prizes, best_next - cost) - followed).max()))
    return max(gains)


@lru_cache(maxsize=64)
def solve_cash(sides: int, rolls: int, cost: float = 0) -> tuple[BankRule, tuple[Fraction, ...]]:
    """The best rule for cash and the worth before each roll, in exact fractions. A tie is banked.

    V₁ is the average face, and Vₖ₊₁ the average of max(face, Vₖ − cost).

    >>> [str(worth) for worth in solve_cash(6, 6)[1]]
    ['1709/324', '277/54', '89/18', '14/3', '17/4', '7/2']
    """
    rule: list[Threshold] = []
    worths = [Fraction(sides + 1, 2)]
    for _ in range(rolls - 1):
        roll_on = worths[0] - Fraction(str(cost))
        face = max(1, math.ceil(roll_on))
        rule.insert(0, Threshold(face))
        worths.insert(0, ((face - 1) * roll_on + sum(range(face, sides + 1))) / sides)
    return tuple(rule), tuple(worths)
