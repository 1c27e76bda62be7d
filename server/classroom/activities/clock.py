"""The time allowed for a move at a table of students.

Nothing ticks on the server. A page polls when its wait is over, and a poll has the computer move for anyone overdue.
A seat's clock runs only while a classmate is at the table, so an outage costs nobody their turn.
"""

import math
import time
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from server.classroom.activities.seated import Seated
from server.storage.activities import Activity
from server.storage.rounds import save_round
from server.storage.students import AWAY_SECONDS

WAIT_IF_COVERED = 10
WAIT_IF_AWAY = 3
EXTRA_TIME = 2
"""A student with extra time has so many times as long."""


@dataclass(frozen=True)
class Timer:
    """What a student sees: the whole seconds `left` of those `allowed`, for their `own` move or someone else's."""

    left: int
    allowed: int
    own: bool


@dataclass(frozen=True)
class Clock:
    """A table's clocks, as one of its students finds them. That student is here, whenever they were last seen."""

    seated: Seated
    activity: Activity

    def overdue(self) -> list[int]:
        return [seat for seat, deadline in self._deadlines().items() if deadline <= time.time()]

    def deadline_shown(self) -> float | None:
        """The student's own while they have a move to make, and otherwise the end of their wait."""
        deadlines = self._deadlines()
        if self._must_move:
            return deadlines.get(self._seat)
        return max(deadlines.values(), default=None)

    def good_for(self) -> float:
        """The seconds until the deadline, or until a classmate could have left or come back, which moves it."""
        if not self._to_move:
            return math.inf
        others = [student for seat, (student, _) in self.seated.company.items() if seat != self._seat]
        leaving = [student.seen_at + AWAY_SECONDS for student in others if not student.removed]
        return min([self.deadline_shown() or math.inf, *leaving]) - time.time()

    def timer(self) -> Timer | None:
        deadline = self.deadline_shown()
        if deadline is None or (self.seated.behind and not self._must_move):
            return None
        if not self._must_move and any(student.extra_time for student, _ in self.seated.company.values()):
            return None  # A countdown would tell the table who has longer.
        return Timer(max(0, round(deadline - time.time())), self._allowed(self._seat), self._must_move)

    def stopped(self) -> list[int]:
        """The seats that had no company until this student came back."""
        if self._seat in self._present() or not self.seated.company:
            return []
        return [seat for seat in self._to_move if seat != self._seat and not self._present() - {seat}]

    def restart(self, connection: Connection) -> Seated:
        """Gives the stopped seats their full time, and returns the table as it then stands."""
        stored = self.seated.latest
        if stored is None or not (stopped := self.stopped()):
            return self.seated
        stored = replace(stored, clocks={**stored.clocks, **dict.fromkeys(stopped, time.time())})
        save_round(connection, stored)
        return replace(self.seated, latest=stored)

    @property
    def _seat(self) -> int:
        return self.seated.place.seat

    @property
    def _to_move(self) -> tuple[int, ...]:
        return self.seated.latest.round.to_move if self.seated.latest else ()

    @property
    def _must_move(self) -> bool:
        return self._seat in self._to_move

    def _present(self) -> set[int]:
        return {seat for seat, (student, _) in self.seated.company.items() if not student.away}

    def _deadlines(self) -> dict[int, float]:
        """For each seat whose clock is running. A resume moves `opened_at`, so a pause gives the full time again."""
        stored = self.seated.latest
        if stored is None:
            return {}
        here = self._present() | {self._seat}
        return {
            seat: max(stored.clock_started(seat), self.activity.opened_at) + self._patience(seat, seat in here)
            for seat in self._to_move
            if here - {seat}
        }

    def _allowed(self, seat: int) -> int:
        seconds: int = self.activity.options["seconds"]
        student, _ = self.seated.company[seat]
        return seconds * EXTRA_TIME if student.extra_time else seconds

    def _patience(self, seat: int, here: bool) -> int:
        """Someone with extra time who is here keeps all of it, even after missing a move."""
        allowed = self._allowed(seat)
        student, covered = self.seated.company[seat]
        covered = covered and not (here and student.extra_time)
        if not here and not self._must_move:
            return min(allowed, WAIT_IF_AWAY)
        return min(allowed, WAIT_IF_COVERED) if covered else allowed
