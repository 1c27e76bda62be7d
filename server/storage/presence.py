"""Which students have their page open."""

import time
from collections.abc import Sequence

from sqlalchemy import Connection, case, select, update

from server.storage.schema import students
from server.storage.students import AWAY_SECONDS


def note_present(connection: Connection, student_ids: Sequence[str]) -> None:
    """Someone just back, as everyone is after a restart, has not been stuck. A row that is being changed is left."""
    now = time.time()
    acted_at = case((students.c.seen_at < now - AWAY_SECONDS, now), else_=students.c.acted_at)
    free = select(students.c.id).where(students.c.id.in_(student_ids)).with_for_update(skip_locked=True)
    connection.execute(update(students).where(students.c.id.in_(free)).values(seen_at=now, acted_at=acted_at))
