"""Students in order of merit. The teacher sees them all, and the room sees the top."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from server.storage.classrooms import Student

Merit = TypeVar("Merit")


@dataclass(frozen=True)
class Rank(Generic[Merit]):
    place: int
    student: Student
    merit: Merit


@dataclass(frozen=True)
class Ranking(Generic[Merit]):
    """`ranks` has the best first, and the room's screens have space for `most_shown` of them."""

    ranks: Sequence[Rank[Merit]]
    most_shown: int

    @property
    def top(self) -> Sequence[Rank[Merit]]:
        return self.ranks[: self.most_shown]

    @property
    def tied_beyond(self) -> int:
        """How many share the last place that is shown, and are not shown themselves."""
        return sum(rank.place == self.top[-1].place for rank in self.ranks[self.most_shown :])
