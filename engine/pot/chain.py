"""The pot game as a Markov chain: exact chances for fixed policies, and the best reply to them.

Work with the chance of *losing*, which is 0 once the game is over unless you emptied the pot yourself. If seat s
moves the pot by the matrix P_s and empties it at once with chance b_s, then on its own turn it loses with chance

    L = b_s + P_s · P_{s+1} ··· P_{s−1} · L

A run of heads always ends the game, so this system has one solution whatever the policies are.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce

import numpy as np
from numpy.typing import NDArray

from ..core import scale
from ..core.arrays import Floats

Indices = NDArray[np.intp]

Policy = NDArray[np.float64]
"""Shape (target, target): policy[pot, bet] is the chance of that bet. Row 0 and column 0 are unused."""

TIE = 1e-12
"""Bets whose worths are this close are equally good."""

CERTIFIED_GAP = scale.TIE
"""A policy counts as an equilibrium when its gap is at most this."""

_ROUNDING = 1e-15


@dataclass(frozen=True)
class Reply:
    """One seat's perfect play against fixed opponents; `wins` is laid out as in `win_chances`."""

    wins: Floats
    policy: Policy


@dataclass(frozen=True)
class Landings:
    """Where each [pot, bet] leads. An illegal bet leads to the empty pot either way, so it is never the best."""

    heads: Indices
    tails: Indices
    legal: NDArray[np.bool_]

    def midpoints(self, by_pot: Floats) -> Floats:
        """For each [pot, bet], the average of `by_pot` (pots 0 to target) over the toss."""
        return (by_pot[self.heads] + by_pot[self.tails]) / 2


@lru_cache(maxsize=8)
def landings(target: int) -> Landings:
    pots, bets = np.indices((target, target))
    legal = (bets >= 1) & (bets <= pots)
    return Landings(np.minimum(pots + bets, target) * legal, (pots - bets) * legal, legal)


def pure_policy(bets: Sequence[int] | Indices) -> Policy:
    """The policy that always makes these bets at pots 1, 2, ..., target − 1."""
    target = len(bets) + 1
    pots = np.arange(1, target)
    chosen = np.asarray(bets)
    illegal = pots[(chosen < 1) | (chosen > pots)]
    if illegal.size:
        pot = illegal[0]
        raise ValueError(f"The bet at a pot of {pot} must be from 1 to {pot}, not {chosen[pot - 1]}.")
    policy = np.zeros((target, target))
    policy[pots, chosen] = 1.0
    return policy


def transitions(policy: Policy) -> Floats:
    """[pot, next pot] after one move, for pots 0 to target. Rows 0 and target are zero: the game is over there."""
    pots, bets = np.nonzero((policy > 0) & landings(len(policy)).legal)
    return spread(pots, bets, policy[pots, bets], len(policy))


def spread(pots: Indices, bets: Indices, weights: Floats, target: int) -> Floats:
    """[pot, next pot]: each listed bet's weight, shared equally between its heads pot and its tails pot."""
    size = target + 1
    cells = np.concatenate((pots * size + np.minimum(pots + bets, target), pots * size + pots - bets))
    totals = np.bincount(cells, np.tile(weights / 2, 2), size * size)
    return np.asarray(totals, dtype=np.float64).reshape(size, size)


def win_chances(policies: Sequence[Policy], seat: int) -> Floats:
    """[mover, pot]: `seat`'s chance of winning when `mover` is about to bet, for pots 0 to target.

    Column 0 means that the seat before `mover` has just emptied the pot. It solves L = b + P·O·L, as above.

    >>> win_chances([pure_policy([1, 1])] * 2, 0)[0, 1:3].round(4).tolist()
    [0.3333, 1.0]
    """
    moves = [transitions(policy) for policy in policies]
    return _wins_all_round(moves, seat, own_turn_losses(moves[seat], _others_moves(moves, seat)))


def visits(policies: Sequence[Policy], start: int) -> Floats:
    """[seat, pot]: how often that seat is handed that pot in an average round, for pots 0 to target.

    The first seat's row solves v = e + v·P_0···P_last, where e marks `start`. Each later seat's is one move on.
    Being handed a pot of 0 means that the seat before has lost.

    >>> visits([pure_policy([1, 1])] * 2, 1)[:, 0].round(4).tolist()
    [0.0, 0.6667]
    """
    lap = reduce(np.matmul, map(transitions, policies))  # Made again below, as keeping them all can take 400 MB.
    identity = np.eye(len(lap))
    handed = [np.linalg.solve((identity - lap).T, identity[start])]
    for policy in policies[:-1]:
        handed.append(handed[-1] @ transitions(policy))
    return np.array(handed)


def best_reply(policies: Sequence[Policy], seat: int) -> Reply:
    """Perfect play for `seat`, whose own policy is ignored, found by policy iteration.

    With H the worth of each pot handed over, the bet m at a pot p maximises (H(p − m) + H(p + m))/2.

    >>> best_reply([pure_policy([1, 1, 1, 1])] * 2, 0).policy.argmax(axis=1)[1:].tolist()
    [1, 1, 2, 1]
    """
    moves = [transitions(policy) for policy in policies]
    others = _others_moves(moves, seat)
    lands = landings(len(policies[seat]))
    pots = np.arange(1, len(policies[seat]))
    bets = np.maximum(pots - 1, 1)
    tried = set()
    # Each step is a strict gain, so a repeat means that only rounding is left.
    while bets.tobytes() not in tried:
        tried.add(bets.tobytes())
        losses = own_turn_losses(transitions(pure_policy(bets)), others)
        handover = others @ losses
        handover[0] = 1.0
        risks = lands.midpoints(handover)
        improves = risks[pots, bets] - risks[1:].min(axis=1) > _ROUNDING
        bets = np.where(improves, risks[1:].argmin(axis=1), bets)
    return Reply(_wins_all_round(moves, seat, losses), pure_policy(safest_bets(risks)))


def safest_bets(risks: Floats) -> Indices:
    """For pots 1 to target − 1, the smallest bet whose chance of losing, risks[pot, bet], ties with the least."""
    ties = risks[1:, 1:] <= risks[1:, 1:].min(axis=1, keepdims=True) + TIE
    return np.asarray(ties.argmax(axis=1) + 1, dtype=np.intp)


def bet_worths(handover: Floats, pot: int) -> Floats:
    """The worth of bets 1 to `pot`, given the mover's chance of winning for each pot they could hand over."""
    bets = np.arange(1, pot + 1)
    return (handover[np.minimum(pot + bets, len(handover) - 1)] + handover[pot - bets]) / 2


def gap(policy: Policy, players: int) -> float:
    """The most that one player can gain, from any position, by leaving the policy that all the others follow."""
    policies = [policy] * players
    return max(0.0, float((best_reply(policies, 0).wins - win_chances(policies, 0)).max()))


def _others_moves(moves: Sequence[Floats], seat: int) -> Floats:
    """[pot handed over, pot that comes back]. What is missing from a row is the chance that the game ends first."""
    return reduce(np.matmul, [*moves[seat + 1 :], *moves[:seat]])


def own_turn_losses(own: Floats, others: Floats) -> Floats:
    """For each pot, the chance of losing from one's own turn, given one's own moves and all the others'."""
    return np.asarray(np.linalg.solve(np.eye(len(own)) - own @ others, own[:, 0]), dtype=np.float64)


def _wins_all_round(moves: Sequence[Floats], seat: int, own_losses: Floats) -> Floats:
    players = len(moves)
    losses = np.zeros((players, len(own_losses)))
    losses[seat, 1:-1] = own_losses[1:-1]
    for back in range(1, players):
        mover = (seat - back) % players
        losses[mover] = moves[mover] @ losses[(mover + 1) % players]
    losses[(seat + 1) % players, 0] = 1.0
    return np.clip(1 - losses, 0.0, 1.0)
