"""Where a policy loses to the best reply: at each pot, how often it comes up times what the bet there gives away."""

from collections.abc import Iterator, Sequence
from functools import reduce

import numpy as np

from ..analysis.critique import Leak
from ..core.arrays import Floats
from ..core.scale import TIE
from . import chain
from .chain import Policy, Reply
from .rules import PotRules


def find_leaks(game: PotRules, policies: Sequence[Policy], seat: int, reply: Reply) -> Iterator[Leak]:
    """A leak for each pot at which `seat` bets worse than its best `reply`. They add up to the loss in worth."""
    own = policies[seat]
    gains = gains_over(own, reply.wins[(seat + 1) % len(policies)])
    costs = gains * _visits(policies, seat, game.start_pot)
    for pot in np.flatnonzero(gains > TIE).tolist():
        position = {"pot": pot}
        played = game.name_actions([str(bet) for bet in np.flatnonzero(own[pot])])
        better = str(reply.policy[pot].argmax())
        yield Leak(
            game.name_position(position), played, game.name_actions([better]), float(costs[pot]), position, better
        )


def gains_over(policy: Policy, handover: Floats) -> Floats:
    """For each pot, how far the best bet is ahead of the policy's, given the worth of each pot handed over."""
    worths = chain.landings(len(policy)).midpoints(handover)
    return np.asarray(worths.max(axis=1) - (policy * worths).sum(axis=1), dtype=np.float64)


def _visits(policies: Sequence[Policy], seat: int, start: int) -> Floats:
    """How many times, in an average round, `seat` has to bet at each pot."""
    moves = [chain.transitions(policy) for policy in policies]
    identity = np.eye(len(moves[0]))
    first = reduce(np.matmul, moves[:seat], identity[start])
    lap = reduce(np.matmul, [*moves[seat:], *moves[:seat]])
    return np.asarray(np.linalg.solve((identity - lap).T, first)[:-1], dtype=np.float64)
