"""Marks out of 100. They count work done or right answers to common questions, so luck has no part in them."""

from collections.abc import Iterable
from typing import NamedTuple

from .homework import Marking, TaskKind

FULL_MARKS = 100


class Count(NamedTuple):
    """What a mark is made from: `got` of `possible`."""

    got: int
    possible: int

    @property
    def mark(self) -> int:
        """To the nearest whole number, with a half rounded up."""
        return _rounded(FULL_MARKS * self.got, self.possible)


class Scheme(NamedTuple):
    """How a task of `length` items is marked. `scored` of them have a right answer."""

    kind: TaskKind
    marking: Marking
    length: int
    scored: int

    @property
    def by_right_answers(self) -> bool:
        """Where each student has deals of their own, the same strategy would get different counts."""
        return self.marking == Marking.RIGHT_ANSWERS and self.kind.can_be_scored and self.scored > 0

    @property
    def all_or_nothing(self) -> bool:
        """How far a run gets is partly luck, so all that counts is playing it to its end, won or lost."""
        return self.kind == TaskKind.RUN

    def earned(self, finished: bool, answered: int, correct: int) -> Count:
        """A wrong answer earns nothing, however little it would have cost in play."""
        if self.by_right_answers:
            return Count(correct, self.scored)
        if self.all_or_nothing:
            return Count(int(finished), 1)
        return Count(self.length if finished else answered, self.length)


def total(marks: Iterable[int | None]) -> float | None:
    """The mean of those that count, to one decimal place. None if none do."""
    counted = [mark for mark in marks if mark is not None]
    return _rounded(10 * sum(counted), len(counted)) / 10 if counted else None


def _rounded(top: int, bottom: int) -> int:
    return (2 * top + bottom) // (2 * bottom)
