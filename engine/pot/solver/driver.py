"""Tries the methods in turn, within a time limit, and keeps the policy with the least gap."""

import itertools
import math
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from engine.pot.chain import CERTIFIED_GAP, Floats, Policy, gap, pure_policy
from engine.pot.solver import damped, logit
from engine.pot.solver.polish import polish

MAX_PLAYERS = 12
MAX_TARGET = 400

# Effort is counted in steps, not seconds, so a fast machine and a slow one reach the same answer.
SWEEPS_PER_POT = 40
PATH_STEPS_PER_POT = 100
DAMPINGS = (0.3, 0.1, 0.5, 0.2)
SECONDS_BETWEEN_REPORTS = 2.0

KeepGoing = Callable[[], bool]
Method = tuple[str, Iterable[Policy]]


@dataclass(frozen=True)
class Attempt:
    """The best policy found, its computed gap, and the method that found it."""

    policy: Policy
    gap: float
    method: str

    @property
    def certified(self) -> bool:
        return self.gap <= CERTIFIED_GAP


def _stay_quiet(_message: str) -> None:
    """The default for callers that want no progress."""


def solve_table(
    players: int,
    target: int,
    seconds: float,
    on_progress: Callable[[str], None] = _stay_quiet,
    clock: Callable[[], float] = time.monotonic,
) -> Attempt:
    """An equilibrium, pure if one turns up early; or, when `seconds` run out, the nearest thing to one so far."""
    search = _Search(players, target, seconds, on_progress, clock)
    return search.run(_methods(players, target, search.keep_going))


def solve_by_logit(players: int, target: int) -> Attempt:
    """The end of the logit path that starts from equal chances for all bets."""
    search = _Search(players, target, math.inf, _stay_quiet, time.monotonic)
    return search.run([("logit path", _polished_path(players, np.ones((target, target)), search.keep_going))])


def _methods(players: int, target: int, keep_going: KeepGoing) -> Iterator[Method]:
    """Both methods from their plain starts, then from seeded random ones, without end."""
    start, weights = np.zeros((players, target - 1)), np.ones((target, target))
    for seed in itertools.count():
        suffix = f", restart {seed}" if seed else ""
        for damping in DAMPINGS:
            sweeps = damped.candidates(start, damping, SWEEPS_PER_POT * target, keep_going)
            yield f"damped iteration at {damping}{suffix}", sweeps
        yield f"logit path{suffix}", _polished_path(players, weights, keep_going)
        random = np.random.default_rng(seed)
        start, weights = random.random(start.shape) / players, np.exp(random.normal(size=weights.shape))


def _polished_path(players: int, weights: Floats, keep_going: KeepGoing) -> Iterator[Policy]:
    for rough in logit.follow(players, weights, PATH_STEPS_PER_POT * len(weights), keep_going):
        yield polish(rough, players, keep_going)
        yield rough


class _Search:
    def __init__(
        self, players: int, target: int, seconds: float, on_progress: Callable[[str], None], clock: Callable[[], float]
    ) -> None:
        if not 2 <= players <= MAX_PLAYERS:
            raise ValueError(f"The solver takes 2 to {MAX_PLAYERS} players, not {players}.")
        if not 2 <= target <= MAX_TARGET:
            raise ValueError(f"The solver takes a target from 2 to {MAX_TARGET}, not {target}.")
        if not seconds >= 0:
            raise ValueError(f"The time limit must be 0 seconds or more, not {seconds}.")
        self._players, self._seconds, self._on_progress, self._clock = players, seconds, on_progress, clock
        self._started = clock()
        self._reported = 0.0
        fallback = pure_policy(np.maximum(np.arange(1, target) - 1, 1))
        self._method = "all-but-one rule"
        self._best = Attempt(fallback, gap(fallback, players), self._method)

    def run(self, methods: Iterable[Method]) -> Attempt:
        for name, candidates in methods:
            if not self.keep_going():
                break
            self._method = name
            self._report()
            for policy in candidates:
                attempt = Attempt(policy, gap(policy, self._players), name)
                if attempt.certified:
                    return attempt
                if attempt.gap < self._best.gap:
                    self._best = attempt
        return self._best

    def keep_going(self) -> bool:
        """Every method asks this before each step, so it is also where a long run shows signs of life."""
        elapsed = self._clock() - self._started
        if elapsed - self._reported >= SECONDS_BETWEEN_REPORTS:
            self._report()
        return elapsed < self._seconds

    def _report(self) -> None:
        self._reported = self._clock() - self._started
        self._on_progress(f"{self._reported:.0f} s: {self._method}; least gap so far {self._best.gap:.2g}")
