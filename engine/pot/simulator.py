"""Plays many pot games side by side. All are on the same seat's turn, and those that ended drop out after each lap."""

import math
from collections.abc import Sequence
from functools import reduce

import numpy as np
from numpy.random import Generator

from ..analysis.simulator import Simulator
from ..core.arrays import Floats
from . import chain
from .chain import Indices, Policy

MOVES_IN_A_TURN = 1000
"""A turn costs this much, however few games are left to take it."""


class PotSimulator(Simulator):
    def __init__(self, policies: Sequence[Policy], start: int) -> None:
        self.start = start
        self.target = len(policies[0])
        self.moves = [chain.transitions(policy) for policy in policies]
        self.menus = [_menu(policy, seat, len(policies)) for seat, policy in enumerate(policies)]

    @property
    def moves_per_round(self) -> float:
        live = np.ones(self.target + 1)
        live[[0, -1]] = 0
        moves_in_a_lap = reduce(lambda later, moves: live + moves @ later, reversed(self.moves), 0 * live)
        lap = reduce(np.matmul, self.moves)
        return float(np.linalg.solve(np.eye(len(lap)) - lap, moves_in_a_lap)[self.start])

    def work(self, rounds: int) -> float:
        """Turns go on until the longest game ends, and that grows with the logarithm of their number."""
        return self.moves_per_round * (rounds + MOVES_IN_A_TURN * (1 + math.log(rounds)))

    def play(self, rounds: int, random: Generator) -> Floats:
        endings = np.zeros(rounds, np.intp)
        playing = np.arange(rounds)
        pots = np.full(rounds, self.start)
        while len(playing):
            for landings, bounds in self.menus:
                cells = pots * (2 * len(bounds) + 2)
                cells += np.unpackbits(np.frombuffer(random.bytes(len(pots) // 8 + 1), np.uint8), count=len(pots))
                if len(bounds):
                    cells += 2 * (random.random(len(pots)) >= bounds[:, pots]).sum(axis=0)
                pots = landings.take(cells)
            endings[playing] = pots
            going_on = np.flatnonzero(pots < self.target)
            playing, pots = playing.take(going_on), pots.take(going_on)
        losses = self.target + 1 + np.arange(len(self.menus))
        return np.asarray(endings != losses[:, None], dtype=np.float64)


def _menu(policy: Policy, seat: int, players: int) -> tuple[Indices, Floats]:
    """Where each [pot, choice of bet, coin] lands, and [k, pot]: the draw from which choice k + 1 is taken.

    A finished game rests at the target, or at target + 1 + the seat that lost.
    """
    target = len(policy)
    choices = int((policy > 0).sum(axis=1).max())
    bets = np.argsort(-policy, axis=1, kind="stable")[:, :choices]
    chances = np.take_along_axis(policy, bets, axis=1)
    pots = np.arange(target)[:, None]
    landings = np.tile(np.arange(target + 1 + players)[:, None, None], (1, choices, 2))
    landings[:target, :, 0] = np.minimum(pots + bets, target)
    landings[:target, :, 1] = np.where(bets < pots, pots - bets, target + 1 + seat)
    bounds = np.full((choices - 1, len(landings)), np.inf)
    bounds[:, :target] = np.where(chances[:, 1:] > 0, chances.cumsum(axis=1)[:, :-1], np.inf).T
    return landings, bounds
