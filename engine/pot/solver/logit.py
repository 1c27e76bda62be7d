"""Following the logit path (Turocy's method), which leads to mixed equilibria.

Let y(p) be the mover's chance of losing after handing over pot p, and Q(p, m) = ½·y(p + m) + ½·y(p − m) the risk
of a bet. Players who choose each bet with weight exp(−λ·Q) produce a new y. The fixed points form a curve from
random play at λ = 0 to an equilibrium as λ grows. The curve folds back on itself, so it is followed by arc length.

A point is the vector (y(1), ..., y(target − 1), log λ).

>>> from engine.pot.chain import gap
>>> *_, sharpest = follow(players=2, leanings=np.zeros((6, 6)), steps=200, keep_going=lambda: True)
>>> gap(sharpest, players=2) < 1e-6
True
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ...core.arrays import Floats
from ..chain import Policy, landings, spread
from .symmetric import SymmetricPlay

FIRST_LOG_PRECISION = -3.0
# Values of log λ at which the policy is sharp enough to try polishing it.
MILESTONES = range(9, 20)

LONGEST_STEP = 0.5
SHORTEST_STEP = 1e-9
NEWTON_STEPS = 6
# Corrections are in units of 1/λ, the change in y that visibly changes the policy.
LARGEST_CORRECTION = 2.0
SETTLED_CORRECTION = 0.02
LEAST_TURN_COSINE = 0.8
# Bets whose weight is negligible are left out. On most of the path that is nearly all of them, which saves time.
LEAST_EXPONENT = -25.0


@dataclass(frozen=True)
class _Foothold:
    point: Floats
    tangent: Floats
    orientation: float
    newton_steps: int


def follow(players: int, leanings: Floats, steps: int, keep_going: Callable[[], bool]) -> Iterator[Policy]:
    """The policy at each milestone, and where the walk ends.

    `leanings[pot, bet]` is added to each bet's exponent. It fades in importance as λ grows, but decides the path.
    """
    path = _Path(players, leanings)
    here = path.start()
    milestones = list(MILESTONES)
    stride = LONGEST_STEP
    for _ in range(steps):
        if not milestones or stride < SHORTEST_STEP or not keep_going():
            break
        there = path.correct(here.point + stride * here.tangent, here.tangent)
        if there is None or _has_jumped(here, there):
            stride /= 2
            continue
        here = there
        if here.newton_steps <= 2:
            stride = min(stride * 1.5, LONGEST_STEP)
        if here.point[-1] >= milestones[0]:
            del milestones[0]
            yield path.policy(here.point)
    yield path.policy(here.point)


def _has_jumped(here: _Foothold, there: _Foothold) -> bool:
    """A sharp turn or a change of orientation means that the step landed on another stretch of the curve."""
    return there.orientation != here.orientation or float(here.tangent @ there.tangent) < LEAST_TURN_COSINE


class _Path:
    def __init__(self, players: int, leanings: Floats) -> None:
        self._players = players
        self._target = len(leanings)
        self._lands = landings(self._target)
        self._leanings = np.where(self._lands.legal, leanings, -np.inf)[1:]

    def start(self) -> _Foothold:
        """At a tiny λ the equations are almost linear, so Newton's method needs no good guess."""
        upwards = np.zeros(self._target)
        upwards[-1] = 1.0
        point = FIRST_LOG_PRECISION * upwards
        for _ in range(NEWTON_STEPS):
            correction, tangent, bordered = self._newton(point, upwards)
            point = point + correction
        return _Foothold(point, tangent, np.linalg.slogdet(bordered).sign, NEWTON_STEPS)

    def policy(self, point: Floats) -> Policy:
        exponents = self._leanings - math.exp(point[-1]) * self._lands.midpoints(_handover(point))[1:]
        exponents -= exponents.max(axis=1, keepdims=True)
        policy = np.zeros((self._target, self._target))
        np.exp(exponents, out=policy[1:], where=exponents > LEAST_EXPONENT)
        policy[1:] /= policy[1:].sum(axis=1, keepdims=True)
        return policy

    def correct(self, point: Floats, heading: Floats) -> _Foothold | None:
        """Return to the curve at right angles to `heading`, or give up as soon as the corrections stop shrinking."""
        allowed = LARGEST_CORRECTION
        for taken in range(1, NEWTON_STEPS + 1):
            try:
                correction, tangent, bordered = self._newton(point, heading)
            except np.linalg.LinAlgError:
                return None
            size = max(math.exp(point[-1]) * np.abs(correction[:-1]).max(), abs(correction[-1]))
            if not size <= allowed:
                return None
            point = point + correction
            if size <= SETTLED_CORRECTION:
                return _Foothold(point, tangent, np.linalg.slogdet(bordered).sign, taken)
            allowed = size * 0.6
        return None

    def _newton(self, point: Floats, heading: Floats) -> tuple[Floats, Floats, Floats]:
        """The Newton correction, the unit tangent, and the Jacobian bordered by `heading`."""
        policy = self.policy(point)
        play = SymmetricPlay(policy, self._players)
        pots, bets = np.nonzero(policy > 0)
        chances = policy[pots, bets]
        heads = self._lands.heads[pots, bets]
        tails = self._lands.tails[pots, bets]

        def direct_effect(later: int) -> Floats:
            surprises = (play.after[later][heads] + play.after[later][tails]) / 2 - play.losses[later][pots]
            return spread(pots, bets, chances * surprises, self._target)[1:-1]

        slopes = -math.exp(point[-1]) * play.handover_slopes(direct_effect)
        bordered = np.eye(self._target)
        bordered[:-1, :-1] -= slopes[:, 1:-1]
        # The policy depends only on the product λ·y, so raising log λ acts like scaling y.
        bordered[:-1, -1] = -slopes @ _handover(point)
        bordered[-1] = heading
        wanted = np.zeros((self._target, 2))
        wanted[:-1, 0] = play.handover[1:-1] - point[:-1]
        wanted[-1, 1] = 1.0
        correction, tangent = np.linalg.solve(bordered, wanted).T
        return correction, tangent / np.linalg.norm(tangent), bordered


def _handover(point: Floats) -> Floats:
    return np.concatenate(([1.0], point[:-1], [0.0]))
