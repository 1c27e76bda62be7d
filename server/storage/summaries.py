"""Homework's summary rows in bulk, for marking."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from server.storage.homework import Work
from server.storage.schema import task_work

_WITHOUT_ANSWERS = select(*task_work.c[Work._fields[: Work._fields.index("first_answers")]])


def summaries_of(connection: Connection, student_ids: Sequence[str]) -> list[Work]:
    """Without their first answers, which are most of the bytes."""
    with connection.execute(_WITHOUT_ANSWERS.where(task_work.c.student_id.in_(student_ids))) as found:
        return [Work(*row) for row in found.cursor.fetchall()]  # Wrapping 30,000 rows would double the time.
