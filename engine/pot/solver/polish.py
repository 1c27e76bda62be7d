"""Turns a nearly stable policy into an exact equilibrium by solving the indifference equations on its support.

Every bet m that is played at a pot p must be as safe as the main bet m* there. With y(p) the mover's chance of losing
after handing over pot p:

    y(p + m) + y(p − m) = y(p + m*) + y(p − m*)

Newton's method finds the chances that make it so, by least squares, because bets that tie whatever the chances leave
the equations singular. With a bet too many or too few they may have no solution nearby, so it then starts afresh.

>>> from engine.pot.book import logit_equilibrium
>>> rough = logit_equilibrium().copy()
>>> rough[20, [11, 15]] = 0.3, 0.7
>>> polish(rough, 3, lambda: True)[20, [11, 15]].tolist()
[0.0, 1.0]
"""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from ...core.arrays import Floats
from ..chain import CERTIFIED_GAP, TIE, Indices, Policy, gap, landings
from .symmetric import SymmetricPlay

Support = NDArray[np.bool_]

LEAST_CHANCE = 1e-4
# Bounds memory on a huge table where most bets tie.
LARGEST_SUPPORT = 6000
NEWTON_STEPS = 40
SOLVED = 1e-14
SINGULAR = 1e-10


def polish(rough: Policy, players: int, keep_going: Callable[[], bool], fresh_starts: bool = True) -> Policy:
    """A valid policy near `rough`. It is an equilibrium if the support was nearly right; only its gap can tell."""
    support = rough > LEAST_CHANCE
    if support.sum() > LARGEST_SUPPORT:
        return rough
    misses = []
    for start, bets in _starts(_normalised(rough * support), players):
        policy = _settle(start, bets, players, keep_going)
        if not fresh_starts or not keep_going() or gap(policy, players) <= CERTIFIED_GAP:
            return policy
        misses.append(policy)
    return misses[0]


def _starts(policy: Policy, players: int) -> Iterator[tuple[Policy, Support]]:
    """The policy with its own support, then without its worst bet, then with the best bet that it lacks."""
    played = policy > 0
    yield policy, played.copy()

    risks = landings(len(policy)).midpoints(SymmetricPlay(policy, players).handover)
    regrets = risks - risks.min(axis=1, keepdims=True)
    pot, worst = np.unravel_index((regrets * played).argmax(), policy.shape)
    if regrets[pot, worst] > TIE:
        narrower = policy.copy()
        narrower[pot, risks[pot].argmin()] += policy[pot, worst]
        narrower[pot, worst] = 0.0
        yield narrower, narrower > 0

    # Row 0 has no bets, so it keeps the initial value and gains nothing.
    gains = risks.min(axis=1, keepdims=True, where=played, initial=1.0) - risks
    if gains.max() > TIE:
        played.flat[gains.argmax()] = True
        yield policy, played


def _settle(policy: Policy, support: Support, players: int, keep_going: Callable[[], bool]) -> Policy:
    """Newton's method. On the way it drops a bet whose chance reaches zero, and adds one that proves safer."""
    lands = landings(len(policy))
    for _ in range(NEWTON_STEPS):
        if not keep_going():
            break
        play = SymmetricPlay(policy, players)
        risks = lands.midpoints(play.handover)
        mains = policy.argmax(axis=1)
        excess = risks - np.take_along_axis(risks, mains[:, None], axis=1)
        if np.abs(excess[support]).max() > SOLVED:
            policy, support = _advance(policy, support, _newton_step(play, support, mains, excess))
        elif excess.min() < -TIE:
            support.flat[excess.argmin()] = True
        else:
            break
    return policy


def _normalised(policy: Policy) -> Policy:
    policy[1:] /= policy[1:].sum(axis=1, keepdims=True)
    return policy


def _newton_step(play: SymmetricPlay, support: Support, mains: Indices, excess: Floats) -> Floats:
    """The change of policy that cancels each side bet's excess risk, trading chance with its pot's main bet."""
    target = len(support)
    lands = landings(target)
    pots, bets = np.nonzero(support & (np.arange(target) != mains[:, None]))

    def side_less_main(by_pot: Floats) -> Floats:
        side, main = (by_pot[lands.heads[pots, m]] + by_pot[lands.tails[pots, m]] for m in (bets, mains[pots]))
        return (side - main) / 2

    def direct_effect(later: int) -> Floats:
        effect = np.zeros((target - 1, len(pots)))
        effect[pots - 1, np.arange(len(pots))] = side_less_main(play.after[later])
        return effect

    # The Jacobian is (excess by handover) · (handover by chance). Factoring the first leaves one equation a pot.
    basis, excess_slopes = np.linalg.qr(side_less_main(np.eye(target + 1))[:, 1:-1])
    jacobian = excess_slopes @ play.handover_slopes(direct_effect)
    step = np.zeros((target, target))
    step[pots, bets] = np.linalg.lstsq(jacobian, -excess[pots, bets] @ basis, rcond=SINGULAR)[0]
    step[np.arange(target), mains] = -step.sum(axis=1)
    return step


def _advance(policy: Policy, support: Support, step: Floats) -> tuple[Policy, Support]:
    """Take the step, but if a chance would go negative, stop where it reaches zero and drop that bet."""
    room = np.divide(policy, -step, out=np.full_like(policy, np.inf), where=policy + step < 0)
    fraction = min(1.0, float(room.min()))
    support = support & (room > fraction)
    return _normalised(np.maximum(policy + fraction * step, 0.0) * support), support
