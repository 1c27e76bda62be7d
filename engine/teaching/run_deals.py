"""Picking deals whose first decision matters.

Each candidate's seed is HMAC-SHA256(the run's seed, its label). Only the position that the player would face first is
looked at. Every later draw has a label of its own, so picking tells nothing about it.
"""

import hmac
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from ..coaching import coach
from ..core.deal import SeededDeal
from ..core.positions import Position
from ..core.rules import Action
from ..core.setup import Setup
from .run_course import Course, Stakes
from .spots import tutor_of

CANDIDATES = 30


@dataclass(frozen=True)
class Opening:
    """A round that could be played, and the position with which it opens."""

    setup: Setup
    seed: str
    position: Position


@dataclass(frozen=True)
class Options:
    """A position's actions. `bad` has those that cost a life, each with its cost as a share of the payoff range."""

    count: int
    best: tuple[Action, ...]
    bad: dict[Action, float]

    @property
    def matter(self) -> bool:
        """Whether a guess is at least as likely as not to cost a life."""
        return 2 * len(self.bad) >= self.count


def options_at(setup: Setup, position: Position, stakes: Stakes) -> Options:
    """A call is bad if it is no near miss, and the lesson's method would have shown that."""
    return _options_at(setup, tuple(position.items()), stakes)


@lru_cache(maxsize=1024)
def _options_at(setup: Setup, fields: tuple[tuple[str, float], ...], stakes: Stakes) -> Options:
    position = dict(fields)
    game = setup.game
    values = setup.analysis.values(game.view_at(position, setup.seat))
    shares = coach.cost_shares(values, game.scale)
    best = coach.best_actions(values, game.scale)
    costly = [action for action, share in shares.items() if round(share, 12) >= stakes.forgiven]
    bad = tutor_of(setup).refutable(setup, position, best, costly)
    return Options(len(values), best, {action: shares[action] for action in bad})


def pick_opening(course: Course, setup: Setup, stakes: Stakes, seed: str, met: Collection[Position]) -> Opening:
    """One round of a stage. If it can be helped, it opens with a call that matters and has not been `met`."""
    random = Random(seed)
    candidates = list(_candidates(course, setup, seed, random))
    fresh = {tuple(one.position.items()): one for one in candidates if one.position not in met}
    by_answer: dict[str, list[tuple[Opening, float]]] = defaultdict(list)
    for opening in fresh.values():
        options = options_at(setup, opening.position, stakes)
        if options.matter:
            answer = course.answer_kind(opening.position, options.best[0])
            by_answer[answer].append((opening, min(options.bad.values())))
    if not by_answer:
        return candidates[0]
    wanted = random.uniform(stakes.forgiven, stakes.plainest)
    same_answer = random.choice(list(by_answer.values()))
    return min(same_answer, key=lambda staked: abs(staked[1] - wanted))[0]


def seed_for(seed: str, label: str) -> str:
    """A seed of its own for a part of a run. Showing it gives away neither the run's seed nor any other part's."""
    return hmac.digest(seed.encode(), label.encode(), "sha256").hex()


def _candidates(course: Course, setup: Setup, seed: str, random: Random) -> Iterator[Opening]:
    openings = course.openings(setup)
    for index in range(CANDIDATES):
        opened = random.choice(openings)
        deal = seed_for(seed, f"candidate {index + 1}")
        game = opened.game
        yield Opening(opened, deal, game.position(game.view(game.start(SeededDeal(deal)), opened.seat)))
