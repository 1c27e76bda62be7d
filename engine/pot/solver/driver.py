"""Tries the methods in turn, within a time limit, and keeps the policy with the least gap.

The gap of a policy π is the most that one player can gain, at any position, by leaving it while the others keep to it:

    gap(π) = max over positions of  wins(best reply, π, ..., π) − wins(π, π, ..., π)

>>> found = solve_table(players=3, target=10, seconds=math.inf)
>>> found.certified
True
>>> found.policy.argmax(axis=1)[1:].tolist()  # The bet at each pot from 1 to 9.
[1, 1, 1, 2, 3, 4, 5, 6, 7]
"""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ...core.arrays import Floats
from ...core.messages import say
from ..chain import CERTIFIED_GAP, Policy, gap, pure_policy
from . import damped, logit
from .polish import polish

MAX_PLAYERS = 12
MAX_TARGET = 400

# Effort is counted in steps, not seconds, so a fast machine and a slow one reach the same answer.
SWEEPS_PER_POT = 40
PATH_STEPS_PER_POT = 10
DAMPINGS = (0.3, 0.1, 0.5, 0.05)
# A path that starts by favouring a near miss's bets e¹⁶ to 1 is far shorter than one that starts from random play.
LEANING = 16.0
PLAIN_PATH_STEPS = 20_000
SECONDS_BETWEEN_REPORTS = 2.0
LOGIT_PATH = say("logit path")


@dataclass(frozen=True)
class Attempt:
    """The best policy found, its computed gap, and the method that found it."""

    policy: Policy
    gap: float
    method: str

    @property
    def certified(self) -> bool:
        return self.gap <= CERTIFIED_GAP


def _by_gap(attempt: Attempt) -> float:
    return attempt.gap


def _stay_quiet(_message: str) -> None:
    """The default for callers that want no progress."""


def solve_table(
    players: int,
    target: int,
    seconds: float,
    on_progress: Callable[[str], None] = _stay_quiet,
    clock: Callable[[], float] = time.monotonic,
    fresh_starts: bool = True,
) -> Attempt:
    """An equilibrium, pure if one turns up early; or, when `seconds` run out, the nearest thing to one so far.

    `fresh_starts` lets the polish try other supports. That often ends the search sooner, at another equilibrium.
    """
    search = _Search(players, target, seconds, on_progress, clock)
    start = np.zeros((players, target - 1))
    restarts = 0
    while search.keep_going():
        misses = [
            search.try_all(
                _named(say("damped iteration at {damping}", damping=damping), restarts),
                damped.candidates(start, damping, SWEEPS_PER_POT * target, search.keep_going),
            )
            for damping in DAMPINGS
        ]
        leanings = LEANING * min(misses, key=_by_gap).policy
        random = np.random.default_rng(restarts)
        if restarts:
            leanings += random.normal(size=leanings.shape)
        # Most paths are short and a few are endless, so restart early at first and grow more patient.
        steps = PATH_STEPS_PER_POT * target * (restarts + 1)
        path = _polished_path(players, leanings, steps, search.keep_going, fresh_starts)
        search.try_all(_named(LOGIT_PATH, restarts), path)
        restarts += 1
        start = random.random(start.shape) / players
    return search.best


def solve_by_logit(players: int, target: int) -> Attempt:
    """The end of the logit path that starts from equal chances for all bets."""
    search = _Search(players, target, math.inf, _stay_quiet, time.monotonic)
    path = _polished_path(players, np.zeros((target, target)), PLAIN_PATH_STEPS, search.keep_going, fresh_starts=False)
    return search.try_all(LOGIT_PATH, path)


def _named(method: str, restarts: int) -> str:
    return say("{method}, restart {restarts}", method=method, restarts=restarts) if restarts else method


def _polished_path(
    players: int, leanings: Floats, steps: int, keep_going: Callable[[], bool], fresh_starts: bool
) -> Iterator[Policy]:
    for rough in logit.follow(players, leanings, steps, keep_going):
        yield polish(rough, players, keep_going, fresh_starts)
        yield rough


class _Search:
    def __init__(
        self, players: int, target: int, seconds: float, on_progress: Callable[[str], None], clock: Callable[[], float]
    ) -> None:
        if not 2 <= players <= MAX_PLAYERS:
            raise ValueError(say("The solver takes 2 to {most} players, not {given}.", most=MAX_PLAYERS, given=players))
        if not 2 <= target <= MAX_TARGET:
            raise ValueError(
                say("The solver takes a target from 2 to {most}, not {given}.", most=MAX_TARGET, given=target)
            )
        if not seconds >= 0:
            raise ValueError(say("The time limit must be 0 seconds or more, not {given}.", given=seconds))
        self._players = players
        self._seconds = seconds
        self._on_progress = on_progress
        self._clock = clock
        self._started = clock()
        self._reported = 0.0
        self._method: str = say("all-but-one rule")
        fallback = pure_policy(np.maximum(np.arange(1, target) - 1, 1))
        self.best = self._fallback = Attempt(fallback, gap(fallback, players), self._method)

    def try_all(self, method: str, candidates: Iterable[Policy]) -> Attempt:
        """The best of one method's candidates, stopping at the first that is certified."""
        nearest = self._fallback
        if not self.keep_going():
            return nearest
        self._method = method
        self._report()
        for policy in candidates:
            attempt = Attempt(policy, gap(policy, self._players), method)
            nearest = min(nearest, attempt, key=_by_gap)
            self.best = min(self.best, attempt, key=_by_gap)
            if attempt.certified:
                break
        return nearest

    def keep_going(self) -> bool:
        """Every method asks this before each step, so it is also where a long run shows signs of life."""
        elapsed = self._clock() - self._started
        if elapsed - self._reported >= SECONDS_BETWEEN_REPORTS:
            self._report()
        return elapsed < self._seconds and not self.best.certified

    def _report(self) -> None:
        self._reported = self._clock() - self._started
        self._on_progress(
            say(
                "{seconds:.0f} s: {method}; least gap so far {gap:.2g}",
                seconds=self._reported,
                method=self._method,
                gap=self.best.gap,
            )
        )
