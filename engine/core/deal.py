"""Chance. Every draw is a function of the round's seed and a label, so it depends on no decision."""

import hashlib
import hmac
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from numpy.random import Generator

from .figures import number

HEX_DIGITS = 13  # 52 bits, which a float holds exactly.
DECIMALS = 6  # How much of a draw is shown.


@dataclass(frozen=True)
class Chance:
    """One random event: a number from 0 to 1, or, given `sides`, a die or a coin whose sides may have `names`."""

    label: str
    sides: int = 0
    names: tuple[str, ...] = ()

    def side(self, fraction: float) -> int:
        """The side, from 1, on which a draw lands."""
        return int(fraction * self.sides) + 1

    def show(self, fraction: float) -> str:
        """A draw as the player saw it: the number, the face, or the name of the side."""
        if not self.sides:
            return number(fraction, DECIMALS)
        return self.names[self.side(fraction) - 1] if self.names else str(self.side(fraction))


class Deal(Protocol):
    """Where a round gets its chance from."""

    def draw(self, chance: Chance) -> float:
        """A fraction in [0, 1)."""


@dataclass(frozen=True)
class SeededDeal:
    """Each draw is HMAC-SHA256(seed, label), so anyone with the seed can check it."""

    seed: str

    def draw(self, chance: Chance) -> float:
        digest = hmac.digest(self.seed.encode(), chance.label.encode(), "sha256").hex()
        return int(digest[:HEX_DIGITS], 16) / float(16**HEX_DIGITS)


@dataclass(frozen=True)
class QuickDeal:
    """For simulation, where nobody will check the draws."""

    random: Generator

    def draw(self, chance: Chance) -> float:
        return self.random.random()


@dataclass(frozen=True)
class WatchedDeal:
    """Passes draws through and keeps a list of them."""

    deal: Deal
    draws: dict[Chance, float] = field(default_factory=dict)

    def draw(self, chance: Chance) -> float:
        self.draws[chance] = self.deal.draw(chance)
        return self.draws[chance]


def fingerprint(seed: str) -> str:
    """What a player sees before play: it fixes the seed without giving it away."""
    return hashlib.sha256(seed.encode()).hexdigest()


def pick(chances: Mapping[str, float], fraction: float) -> str:
    """The action on which a draw from [0, 1) falls."""
    for action, chance in chances.items():
        fraction -= chance
        if fraction < 0:
            return action
    return list(chances)[-1]
