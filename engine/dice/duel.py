"""The duel's equilibrium, by the double oracle method.

Keep a short list of bank rules, solve the matrix game among them, add the best reply to that mixture, and repeat
until the reply is on the list. With 6 sides and 6 rolls the answer is pure: bank from 6, 6, 6, 6, 5.
"""

from functools import lru_cache

import numpy as np

from ..core.arrays import Floats
from .bank_rule import BankRule, Threshold, best_reply, duel_prizes, endings, solve_cash

NEGLIGIBLE = 1e-12


@lru_cache(maxsize=128)
def equilibrium(sides: int, rolls: int) -> BankRule:
    """The rule r that no rule beats: the best reply to duel_prizes(r) is worth ½.

    >>> [threshold.face for threshold in equilibrium(6, 6)]
    [6, 6, 6, 6, 5]
    """
    rules = [solve_cash(sides, rolls)[0]]
    while True:
        ends = np.array([endings(rule, sides) for rule in rules])
        prizes = np.array([duel_prizes(rule, sides) for rule in rules])
        weights = _optimal_mixture(ends.sum(axis=1) @ prizes.T)
        reply = best_reply(weights @ prizes, rolls)
        if reply.rule in rules:
            return _as_one_rule(np.tensordot(weights, ends, axes=1))
        rules.append(reply.rule)


def _optimal_mixture(wins: Floats) -> Floats:
    """Solve a symmetric matrix game by the simplex method: maximise Σy with wins·y ≤ 1, then scale y to sum to 1."""
    size = len(wins)
    # Near-equal rules differ by tiny margins. Stretching them changes no solution and keeps the pivots sound.
    margins = wins - wins.T
    payoffs = 2 + margins / max(float(np.abs(margins).max()), NEGLIGIBLE)
    tableau = np.block([[payoffs, np.eye(size), np.ones((size, 1))], [-np.ones((1, size)), np.zeros((1, size + 1))]])
    basis = list(range(size, 2 * size))
    while (improving := np.flatnonzero(tableau[-1, :-1] < -NEGLIGIBLE)).size:
        column = int(improving[0])  # Bland's rule, which cannot cycle.
        rows = np.flatnonzero(tableau[:-1, column] > NEGLIGIBLE)
        row = min(rows, key=lambda row: (tableau[row, -1] / tableau[row, column], basis[row]))
        pivot = tableau[row] / tableau[row, column]
        tableau -= np.outer(tableau[:, column], pivot)
        tableau[row], basis[row] = pivot, column
    solution = np.zeros(2 * size)
    solution[basis] = tableau[:-1, -1]
    weights: Floats = np.maximum(solution[:size], 0)
    return weights / float(weights.sum())


def _as_one_rule(ends: Floats) -> BankRule:
    """The rule that ends as a mixture does. The top face is always banked, so its column shows each roll's reach."""
    rule = []
    for roll in ends[:-1]:
        banks = roll / roll[-1]
        index = int(np.argmax(banks > 1e-9))
        rule.append(Threshold(index + 1, 1.0 if banks[index] > 1 - 1e-9 else float(banks[index])))
    return tuple(rule)
