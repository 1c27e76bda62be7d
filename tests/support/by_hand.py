"""The unit's mathematics by brute force, in exact fractions, with nothing from the engine."""

from fractions import Fraction
from itertools import product
from statistics import mean


def bank(rule, rolls, fee=0):
    turn = next((turn for turn, lowest in enumerate(rule) if rolls[turn] >= lowest), len(rule))
    return Fraction(rolls[turn] - fee * turn)


def banks(sides, rule, fee=0):
    """What is banked in each of the equally likely ways."""
    return [bank(rule, rolls, fee) for rolls in product(range(1, sides + 1), repeat=len(rule) + 1)]


def best_rule(sides, rolls, fee=0):
    """The lowest face to bank on each roll, and the worth. Each face is tried in turn, and a tie is banked."""
    rule, worth = (), Fraction(sides + 1, 2)
    faces = range(1, sides + 1)
    for _ in range(rolls - 1):
        tried = {low: mean(Fraction(face) if face >= low else worth - fee for face in faces) for low in faces}
        lowest = max(tried, key=tried.get)
        rule, worth = (lowest, *rule), tried[lowest]
    return rule, worth


def duel(sides, own, rival):
    """The share of duels won, with a tie as half."""
    mine, theirs = (
        [found.count(face) for face in range(1, sides + 1)] for found in (banks(sides, own), banks(sides, rival))
    )
    won = sum(count * (sum(theirs[:face]) + Fraction(theirs[face], 2)) for face, count in enumerate(mine))
    return won / (sum(mine) * sum(theirs))


def booth(own, rival):
    """The wins in 100 for cutoffs in tenths, from the chance of ending in each tenth."""
    mine, theirs = (
        [Fraction(round(10 * cutoff) + 10 * (tenth >= round(10 * cutoff)), 100) for tenth in range(10)]
        for cutoff in (own, rival)
    )
    return 100 * sum(chance * (sum(theirs[:tenth]) + theirs[tenth] / 2) for tenth, chance in enumerate(mine))


def rule_67(pot):
    return 100 - pot if pot >= 67 else max(1, pot - 1)


def pots_back(pot, bet):
    """What returns in each way that three coins can fall, if the other two follow the 67 rule."""
    back = []
    for coins in product((1, -1), repeat=3):
        now = pot + coins[0] * bet
        for coin in coins[1:]:
            now += coin * rule_67(now) if 0 < now < 100 else 0
        back += [now] if 0 < now < 100 else []
    return sorted(back)
