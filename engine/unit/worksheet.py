"""What a worksheet and its key are made of, and where their numbers come from."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from ..core.chart import Chart, Grid
from ..core.deal import Chance, SeededDeal
from ..core.messages import Figure
from ..core.positions import Position
from ..core.setup import Setup
from ..core.tree import Tree
from ..core.variant import Variant
from ..core.workings import Step
from ..teaching.lesson import Sketch

Option = TypeVar("Option")
BLANK = ""
"""A cell of a table that the student fills in."""


class Version(StrEnum):
    A = "a"
    B = "b"


@dataclass(frozen=True)
class Exercise:
    """The sheet shows no `answer`, `working` or `trees`. The key does, and has `filled` in place of `table`."""

    prompt: str
    answer: str
    working: Sequence[Step] = ()
    options: Sequence[str] = ()
    table: Grid | None = None
    filled: Grid | None = None
    trees: Sequence[Tree] = ()
    roomy: bool = False
    sketch: Sketch | None = None
    charts: Sequence[Chart] = ()


@dataclass(frozen=True)
class Worksheet:
    """`game` is the game whose drawings the sheet uses, if it uses any.

    `against` is given if the exercises are the positions `asked`, which may need the rivals' plan.
    """

    rules: str
    exercises: Sequence[Exercise]
    game: Variant | None = None
    against: Setup | None = None
    asked: Sequence[Position] = ()


@dataclass(frozen=True)
class Numbers:
    """The numbers of one version. The two versions of a seed differ in every pick."""

    seed: str
    version: Version

    def pick(self, label: str, options: Sequence[Option]) -> Option:
        """One of several options that are about as hard as each other."""
        place = self._draw(label, len(options))
        if self.version == Version.B:
            place += self._draw(f"{label} for B", len(options) - 1)
        return options[place % len(options)]

    def roll(self, count: int, sides: int) -> list[int]:
        return [self._draw(f"{self.version} roll {roll}", sides) for roll in range(count)]

    def _draw(self, label: str, sides: int) -> int:
        die = Chance(label, sides)
        return die.side(SeededDeal(self.seed).draw(die))


def worked(words: str, *terms: object) -> Step:
    """A line of a key: what is done, and then a sum made of figures and signs."""
    return Step(words, Figure(" ".join(map(str, terms))) if terms else "")


def fraction(top: int, bottom: int) -> str:
    """As counted, without cancelling."""
    return Figure(f"{top}/{bottom}")
