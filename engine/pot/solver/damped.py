"""Damped value iteration, which finds pure equilibria.

R_k(p) is the chance that the player k seats after the mover loses at pot p. A sweep picks the safest bet at every
pot and moves R a fraction α of the way to what those bets imply:

    R_k(p) ← (1 − α)·R_k(p) + α·(R_{k−1}(p + m) + R_{k−1}(p − m)) / 2,  where m is the safest bet at p

With α = 1 the bets cycle for ever; with a smaller α they often come to rest. With 3 players, target 100 and α = 0.3,
that takes about 3,700 sweeps from R = 0. Two players with target 6 need far fewer:

>>> *_, last = candidates(np.zeros((2, 5)), damping=0.3, sweeps=200, keep_going=lambda: True)
>>> from engine.pot.chain import gap
>>> gap(last, players=2) < 1e-12
True
"""

from collections.abc import Callable, Iterator

import numpy as np

from ...core.arrays import Floats
from ..chain import Policy, landings, pure_policy, safest_bets

# Bets that outlast this many sweeps are worth the price of computing their gap.
STEADY_SWEEPS = 10


def candidates(start: Floats, damping: float, sweeps: int, keep_going: Callable[[], bool]) -> Iterator[Policy]:
    """Each set of bets that holds steady, and then the last. `start` is R, as [k, pot] for pots 1 to target − 1."""
    players = len(start)
    target = start.shape[1] + 1
    lands = landings(target)
    pots = np.arange(1, target)
    # Row k is what row k + 1 becomes a move later. Row 0 is the last row again, with the loss for emptying the pot.
    losses = np.zeros((players + 1, target + 1))
    losses[1:, 1:-1] = start
    losses[0, 0] = 1.0
    bets = np.ones_like(pots)
    held = 0
    offered = set()
    for _ in range(sweeps):
        if not keep_going():
            break
        losses[0, 1:] = losses[-1, 1:]
        previous = bets
        bets = safest_bets(lands.midpoints(losses[0]))
        implied = (losses[:-1, np.minimum(pots + bets, target)] + losses[:-1, pots - bets]) / 2
        losses[1:, 1:-1] += damping * (implied - losses[1:, 1:-1])
        held = held + 1 if np.array_equal(bets, previous) else 0
        if held == STEADY_SWEEPS and bets.tobytes() not in offered:
            offered.add(bets.tobytes())
            yield pure_policy(bets)
    yield pure_policy(bets)
