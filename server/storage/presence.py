"""Which students have their page open, and when they last did anything."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, case, func, select, update

from server.storage.schema import students
from server.storage.students import AWAY_SECONDS


class Pulse(NamedTuple):
    """It changes when a student joins, acts, leaves or comes back."""

    joined: int
    last_action: float | None
    sum_of_those_away: int | None


def pulse_of(connection: Connection, classroom_id: str) -> Pulse:
    away = func.sum(students.c.number).filter(students.c.seen_at < time.time() - AWAY_SECONDS)
    query = select(func.count(), func.max(students.c.acted_at), away)
    return Pulse(*connection.execute(query.where(students.c.room_id == classroom_id, students.c.joined)).one())


def note_present(connection: Connection, student_ids: Sequence[str]) -> None:
    """Someone just back, as everyone is after a restart, has not been stuck. A row that is being changed is left."""
    now = time.time()
    acted_at = case((students.c.seen_at < now - AWAY_SECONDS, now), else_=students.c.acted_at)
    free = select(students.c.id).where(students.c.id.in_(student_ids)).with_for_update(skip_locked=True)
    connection.execute(update(students).where(students.c.id.in_(free)).values(seen_at=now, acted_at=acted_at))
