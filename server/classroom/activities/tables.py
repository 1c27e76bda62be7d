"""Tables: students face each other, computers fill the gaps, and nobody is left waiting for long.

No timer runs. A student who is waiting polls anyway, and that poll has the computer move for anyone overdue.
"""

import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection

from engine.fields import Field, InputError
from engine.protocol import EQUILIBRIUM, AnyGame
from engine.setup import Setup
from server.classroom.activities.kind import Context, Form, Glance, Sitting, Standing
from server.classroom.activities.rounds import RoundsKind
from server.play.steps import show, take_step
from server.play.table import Table, turn_mark
from server.storage import activities
from server.storage.activities import Activity, Place
from server.storage.database import lock
from server.storage.rooms import Student, students_at
from server.storage.rounds import StoredRound, numbered_round

SECONDS = Field("seconds", "Seconds for a move", 5, 600)
WAIT_IF_COVERED, WAIT_IF_AWAY = 10, 3


@dataclass(frozen=True)
class _Seated:
    """`company` has, by seat, each student and whether the computer is covering for them."""

    place: Place
    table: Table
    company: Mapping[int, tuple[Student, bool]]
    latest: StoredRound | None

    @property
    def behind(self) -> bool:
        """Someone else has begun the next round. This student reads on until they join it."""
        return self.latest is not None and self.latest.number > self.place.round


class Tables(RoundsKind):
    key = "tables"
    title = "Tables"
    face_to_face = True
    blurb = "Students face each other. Computers fill empty seats, and cover for anyone away."

    def usual_setup(self, kind: type[AnyGame]) -> Setup:
        variants = ({field.name: choice} for field in kind.rule_fields for choice in field.choices)
        games = [kind.from_rules(rules) for rules in ({}, *variants)]
        return Setup(next((game for game in games if game.contested), games[0]))

    def option_fields(self, game: AnyGame) -> Mapping[Field, Any]:
        return {**super().option_fields(game), SECONDS: 30}

    def read_options(self, setup: Setup, typed: Form) -> dict[str, Any]:
        if not setup.game.contested:
            name, value = next(iter(self.usual_setup(type(setup.game)).query.items()), ("", ""))
            raise InputError(
                name, f"Under these rules nobody plays against anybody. For tables, choose {value or 'another game'}."
            )
        return super().read_options(setup, typed)

    def begin(self, connection: Connection, activity: Activity, students: Sequence[Student]) -> None:
        # Those who are away sit together, so that those who are here face each other.
        order, size = (
            sorted(students, key=lambda student: (student.away, secrets.token_bytes(8))),
            activity.table.game.seats,
        )
        places = [
            Place(activity.id, student.id, f"{activity.id} {index // size}", index % size)
            for index, student in enumerate(order)
        ]
        activities.insert_places(connection, places)

    def seat_of(self, sitting: Sitting) -> tuple[str, int]:
        place = _place(sitting)
        return place.table_key, place.seat

    def glance(self, sitting: Sitting) -> Glance:
        """Only what this seat may see, so that not even the timing of an update tells of a hidden move."""
        seated = self._seated(sitting)
        place, names = seated.place, sorted(seated.table.names.items())
        if seated.latest is None or seated.behind:
            return Glance((names, place.round, seated.behind))
        news = names, place.round, seated.latest.round.view(place.seat), place.covered
        return Glance(news, due=bool(_overdue(sitting, seated)))

    def tend(self, sitting: Sitting) -> None:
        lock(sitting.connection, _place(sitting).table_key)
        seated = self._seated(sitting)
        stored = seated.latest
        for seat in _overdue(sitting, seated):
            while stored and seat in stored.round.to_move:
                stored = seated.table.advance(sitting.connection, stored, seat, stored.round.stand_in(seat))
            activities.change_place(sitting.connection, sitting.activity.id, seated.table.players[seat], covered=True)

    def take_part(self, sitting: Sitting, form: Form | None) -> Context:
        connection = sitting.connection
        if form is not None:
            lock(connection, _place(sitting).table_key)
        seated = self._seated(sitting)
        table, place, seat = seated.table, seated.place, seated.place.seat
        shown = numbered_round(connection, table.key, place.round) if seated.behind else seated.latest
        if form is None:
            screen = show(connection, table, shown, seat)
        elif seated.behind:
            joins = form.get("turn") == turn_mark(shown, seat)
            screen = replace(show(connection, table, seated.latest if joins else shown, seat), fresh=joins)
        else:
            screen = take_step(connection, table, shown, seat, form)
        if form is not None:
            if not seated.company:
                activities.insert_places(connection, [place])
            activities.change_place(connection, place.activity_id, place.student_id, round=screen.number, covered=False)
        others_wait = seated.latest is not None and seated.latest.number > screen.number
        return {
            "screen": screen,
            "entry": screen.entry,
            "others_wait": others_wait,
            "waiting": not screen.to_move and not screen.between_rounds,
            "covered": place.covered and form is None,
        }

    def standings(self, connection: Connection, activity: Activity) -> Mapping[str, Standing]:
        finished = super().standings(connection, activity)
        return {
            place.student_id: replace(
                finished.get(place.student_id, Standing("in round 1") if place.round else self.not_begun),
                stuck=place.covered,
            )
            for place in activities.places_in(connection, activity.id)
        }

    def _seated(self, sitting: Sitting) -> _Seated:
        place, setup = _place(sitting), sitting.activity.table
        company = students_at(sitting.connection, place.table_key)
        people = {seat: student for seat, (student, _) in company.items()} or {place.seat: sitting.student}
        table = Table(
            place.table_key,
            _graded(setup.game),
            {seat: student.id for seat, student in people.items()},
            names={seat: student.public_name(sitting.room) for seat, student in people.items()},
            computers=setup.opponents,
            **self.table_terms(sitting.activity),
        )
        return _Seated(place, table, company, table.latest(sitting.connection))


@lru_cache(maxsize=64)
def _graded(game: AnyGame) -> Setup:
    return Setup(game, EQUILIBRIUM)


def _place(sitting: Sitting) -> Place:
    """A late joiner gets a table with computers, which is stored at their first move."""
    activity, student = sitting.activity.id, sitting.student.id
    return activities.find_place(sitting.connection, activity, student) or Place(
        activity, student, f"{activity} {student}", 0
    )


def _overdue(sitting: Sitting, seated: _Seated) -> list[int]:
    """The seats that have kept this student waiting too long."""
    if seated.latest is None or seated.behind or seated.place.seat in seated.latest.round.to_move:
        return []
    waited = time.time() - max(seated.latest.moved_at, sitting.activity.opened_at, sitting.student.acted_at)
    allowed = sitting.activity.chosen["seconds"]

    def patience(student: Student, covered: bool) -> float:
        return min(allowed, WAIT_IF_AWAY if student.away else WAIT_IF_COVERED if covered else allowed)

    return [seat for seat in seated.latest.round.to_move if waited >= patience(*seated.company[seat])]
