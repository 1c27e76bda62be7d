"""A player's latest calls in one game, in a form small enough to store and to extend on every move."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntFlag
from functools import lru_cache

from ..coaching.coach import HARD
from ..coaching.record import Decision
from ..core.setup import Setup
from .protocol import Teaching
from .tutor import EVIDENCE

TRICKY = 0.05
"""The weight from which a call is not an obvious one."""
AT_EASE = 4
"""After so many hard calls made well in a row, they are no longer hard for this player."""


class Mark(IntFlag):
    """What is remembered of one call. Together they fit in one hexadecimal digit."""

    ANY = 0
    BEST = 1
    TRICKY = 2
    HARD = 4
    CHANGED_RULES = 8


@dataclass(frozen=True)
class Calls:
    """`marks` has a digit for each of the latest calls, oldest first. Hinted and forced moves are not calls."""

    marks: str = ""

    @staticmethod
    def of(decisions: Sequence[Decision]) -> "Calls":
        """From decisions in one game, oldest first."""
        counted = [decision for decision in decisions if decision.weight]
        return Calls("".join(f"{_mark(decision):x}" for decision in counted[-EVIDENCE:]))

    def after(self, decision: Decision) -> "Calls":
        """With one more decision, which must not have been hinted."""
        return Calls((self.marks + Calls.of([decision]).marks)[-EVIDENCE:])

    def outcomes(self, wanted: Mark = Mark.ANY) -> list[bool]:
        """Whether each call with those marks was a best one, oldest first."""
        return list(map(bool, self.marks.translate(_reading(wanted)).encode()))

    @property
    def at_ease(self) -> bool:
        """Whether calls that are hard for most people have stopped being hard for this player."""
        return sum(self.outcomes(Mark.HARD)[-AT_EASE:]) == AT_EASE


@lru_cache(maxsize=16)
def _reading(wanted: Mark) -> dict[int, int | None]:
    """For `str.translate`: a digit with those marks becomes 1 if it is a best call, or else 0. Any other is dropped."""
    return {ord(f"{mark:x}"): int(mark & Mark.BEST) if mark & wanted == wanted else None for mark in range(16)}


def _mark(decision: Decision) -> int:
    return (
        Mark.BEST * (not decision.share)
        + Mark.TRICKY * (decision.weight >= TRICKY)
        + Mark.HARD * (decision.weight >= HARD)
        + Mark.CHANGED_RULES * _stretches(decision.setup)
    )


@lru_cache(maxsize=256)
def _stretches(setup: Setup) -> bool:
    return isinstance(setup.game, Teaching) and setup.game.tutor().stretches(setup.game)
