"""One student's table of classmates, as it stands."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection

from engine.coaching.rounds import Round
from engine.core.setup import Setup
from engine.core.solver import AnySolver
from engine.core.strategies import EQUILIBRIUM
from server.classroom.activities.runner import Participant
from server.play.table import Table
from server.storage.activities import Place, find_place
from server.storage.rounds import StoredRound
from server.storage.students import Student, students_at


class TimedTable(Table):
    def advance(self, connection: Connection, stored: StoredRound, seat: int, played: Round) -> StoredRound:
        """A move leaves the clocks of those still deciding as they were, or they would tell of a hidden move."""
        clocks = {other: stored.clock_started(other) for other in stored.round.to_move if other != seat}
        return super().advance(connection, replace(stored, clocks=clocks), seat, played)


@dataclass(frozen=True)
class Seated:
    """`company` has, by seat, each student and whether the computer is covering for them."""

    place: Place
    table: Table
    company: Mapping[int, tuple[Student, bool]]
    latest: StoredRound | None

    @staticmethod
    def find(participant: Participant, terms: Mapping[str, Any]) -> "Seated":
        place = place_of(participant)
        setup = participant.activity.setup
        company = students_at(participant.connection, place.table_key)
        people = {seat: student for seat, (student, _) in company.items()} or {place.seat: participant.student}
        table = TimedTable(
            place.table_key,
            _graded(setup.game),
            {seat: student.id for seat, student in people.items()},
            names={
                seat: student.public_name(participant.classroom)
                for seat, student in people.items()
                if not student.removed
            },
            tones={seat: student.number for seat, student in people.items()},
            computers=setup.opponents,
            **terms,
        )
        return Seated(place, table, company, table.latest(participant.connection))

    @property
    def behind(self) -> bool:
        """The table has begun a later round. This student reads on until they join it, or no round is left."""
        if self.latest is None or self.table.finished(self.latest):
            return False
        return self.latest.number > self.place.round


def place_of(participant: Participant) -> Place:
    """A late joiner gets a table with computers, which is stored at their first move."""
    activity = participant.activity.id
    student = participant.student.id
    return find_place(participant.connection, activity, student) or Place(activity, student, f"{activity} {student}", 0)


@lru_cache(maxsize=64)
def _graded(game: AnySolver) -> Setup:
    return Setup(game, EQUILIBRIUM)
