"""A mixed equilibrium of a small game between two players, by vertex enumeration.

In an equilibrium, each player's mix leaves the other indifferent among the strategies that the other uses. So list each
mix of m strategies that makes m of the other's tie for best, and try the pairs. Ties need no special care.
"""

from collections.abc import Iterator
from itertools import combinations, product

import numpy as np

from ..core.arrays import Floats

_ROUNDING = 1e-9


def gap(own: Floats, rival: Floats, rows: Floats, columns: Floats) -> float:
    """The most that either player gains by leaving these mixes. Both payoffs are laid out as [row, column]."""
    row_worths = own @ columns
    column_worths = rows @ rival
    return float(max(0, row_worths.max() - rows @ row_worths, column_worths.max() - column_worths @ columns))


def equilibrium(own: Floats, rival: Floats) -> tuple[Floats, Floats]:
    """The chance of each row and of each column. Of several equilibria, it takes one that uses few strategies.

    >>> pennies = np.array([[3.0, 0.0], [0.0, 1.0]])
    >>> [mix.round(2).tolist() for mix in equilibrium(pennies, -pennies)]
    [[0.25, 0.75], [0.25, 0.75]]
    """
    own = _stretched(own)
    rival = _stretched(rival)
    pairs = product(_vertices(rival.T), _vertices(own))
    return min(pairs, key=lambda pair: max(gap(own, rival, *pair), _ROUNDING / 1000))


def _stretched(payoffs: Floats) -> Floats:
    """From 0 to 1. Near-equal rules differ by tiny margins, and stretching those changes no equilibrium."""
    return np.asarray((payoffs - payoffs.min()) / (np.ptp(payoffs) or 1))


def _vertices(replies: Floats) -> Iterator[Floats]:
    """The mixes worth trying for one player, given the other's payoffs as [their strategy, this player's]."""
    count = len(replies)
    for size in range(1, count + 1):
        for used, tied in product(combinations(range(count), size), repeat=2):
            # The unknowns are the chances and the tied worth. The last equation makes the chances add up to 1.
            equations = np.ones((size + 1, size + 1))
            equations[:size, :size] = replies[np.ix_(tied, used)]
            equations[size, size] = 0
            try:
                chances = np.linalg.solve(equations, np.eye(size + 1)[size])[:size]
            except np.linalg.LinAlgError:
                continue
            mix = np.zeros(count)
            mix[list(used)] = chances
            worths = replies @ mix
            if chances.min() > 0 and worths.max() <= worths[tied[0]] + _ROUNDING:
                yield mix / mix.sum()
