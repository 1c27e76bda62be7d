"""Where a policy loses to the best reply: at each pot, how often it comes up times what the bet there gives away."""

from collections.abc import Iterator, Sequence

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
    handover = reply.wins[(seat + 1) % len(policies)]
    gains = gains_over(own, handover)
    costs = gains * chain.visits(policies, game.start_pot)[seat, :-1]
    for pot in np.flatnonzero(gains > TIE).tolist():
        position = {"pot": pot}
        worths = chain.bet_worths(handover, pot)
        bets = np.flatnonzero(own[pot])
        worse = [str(bet) for bet in bets if worths[bet - 1] < worths.max() - chain.TIE]
        better = str(reply.policy[pot].argmax())
        words = game.name_position(position), game.name_actions(worse), game.name_actions([better])
        yield Leak(*words, float(costs[pot]), position, better, at_times=len(worse) < len(bets))


def gains_over(policy: Policy, handover: Floats) -> Floats:
    """For each pot, how far the best bet is ahead of the policy's, given the worth of each pot handed over."""
    worths = chain.landings(len(policy)).midpoints(handover)
    return np.asarray(worths.max(axis=1) - (policy * worths).sum(axis=1), dtype=np.float64)
