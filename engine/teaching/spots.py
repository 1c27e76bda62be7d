"""The positions that a drill chooses among, each with its actions sorted into best and clearly wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

import numpy as np

from ..coaching import accuracy, coach
from ..core.arrays import Floats
from ..core.positions import Position
from ..core.rules import Action
from ..core.scale import TIE
from ..core.setup import Setup
from .protocol import Teaching
from .tutor import LEAST_STAKE, Tutor


@dataclass(frozen=True)
class Spot:
    """A position with its actions sorted out. `wrong` leaves out near ties, and those that no learner could refute."""

    position: Position
    actions: tuple[Action, ...]
    best: tuple[Action, ...]
    wrong: tuple[Action, ...]
    difficulty: float


def distances_between(setup: Setup, these: Sequence[Position], those: Sequence[Position]) -> Floats:
    """[this, that]: how far apart two positions are, in fractions of each field's range."""
    distances = np.zeros((len(these), len(those)))
    for field in setup.game.position_fields():
        gaps = np.subtract.outer([one[field.name] for one in these], [one[field.name] for one in those])
        distances += np.abs(gaps) / (field.high - field.low or 1)
    return distances


def draw_spots(setup: Setup, random: Random) -> Sequence[Spot]:
    """A sample of those at which something can go clearly wrong."""
    return _sample(setup, random) or standby(setup)


def standby(setup: Setup) -> list[Spot]:
    """A large, fixed sample, for rules under which few positions teach anything."""
    return [spot for seed in range(4) for spot in _sample(setup, Random(seed))]


def _sample(setup: Setup, random: Random) -> list[Spot]:
    spots = (size_up(setup, position) for position in tutor_of(setup).positions(setup, random))
    return [spot for spot in spots if spot.wrong]


def tutor_of(setup: Setup) -> Tutor:
    return setup.game_as(Teaching).tutor()


def size_up(setup: Setup, position: Position) -> Spot:
    return _spot(setup, tuple(position.items()))


@lru_cache(maxsize=1024)
def _spot(setup: Setup, items: tuple[tuple[str, float], ...]) -> Spot:
    position = dict(items)
    game = setup.game
    shares = coach.cost_shares(setup.analysis.values(game.view_at(position, setup.seat)), game.scale)
    best = tuple(action for action, share in shares.items() if share <= TIE)
    costly = [action for action, share in shares.items() if share >= LEAST_STAKE]
    wrong = tuple(tutor_of(setup).refutable(setup, position, best, costly))
    return Spot(position, tuple(shares), best, wrong, accuracy.difficulty(shares.values()))
