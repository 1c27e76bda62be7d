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
from server.storage.rounds import StoredRound, latest_round, save_round
from server.storage.students import Student, students_at


class TimedTable(Table):
    def start(self, connection: Connection, previous: StoredRound | None) -> StoredRound:
        """A late joiner does not inherit what the computer won in their seat."""
        stored = super().start(connection, previous)
        if previous is None or previous.round.people == stored.round.people:
            return stored
        newcomers = set(stored.round.people) - set(previous.round.people)
        totals = tuple(0.0 if seat in newcomers else total for seat, total in enumerate(stored.earlier.totals))
        stored = replace(stored, earlier=replace(stored.earlier, totals=totals))
        save_round(connection, stored)
        return stored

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
        latest = latest_round(participant.connection, place.table_key)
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
        return Seated(place, table, company, latest)

    def after_step(self, participant: Participant) -> "Seated":
        """Under the table's lock, a student's step changes only its round and their own place."""
        place = place_of(participant)
        company = {**self.company, place.seat: (participant.student, place.covered)}
        return Seated(place, self.table, company, latest_round(participant.connection, place.table_key))

    @property
    def behind(self) -> bool:
        """The table has begun a later round. This student reads on until they join it, or no round is left."""
        if self.latest is None or self.table.finished(self.latest):
            return False
        return self.latest.number > self.place.round and not self.early

    @property
    def early(self) -> bool:
        """A late joiner's seat is still the computer's, as the table has not reached their first round."""
        return self.latest is not None and self.latest.number < self.place.first_round

    def table_in(self, stored: StoredRound | None) -> Table:
        """Without the names of those who joined after that round."""
        if stored is None or self.table.players.keys() <= set(stored.round.people):
            return self.table
        people = stored.round.people
        names = {seat: name for seat, name in self.table.names.items() if seat in people}
        tones = {seat: tone for seat, tone in self.table.tones.items() if seat in people}
        return replace(self.table, names=names, tones=tones)


def place_of(participant: Participant) -> Place:
    """A late joiner sees a table with computers, until their first step finds them a seat."""
    activity = participant.activity.id
    student = participant.student.id
    return find_place(participant.connection, activity, student) or Place(activity, student, f"{activity} {student}", 0)


@lru_cache(maxsize=64)
def _graded(game: AnySolver) -> Setup:
    return Setup(game, EQUILIBRIUM)
