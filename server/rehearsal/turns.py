"""Nothing runs by itself. The teacher's page keeps asking for a turn, in which each pretend student acts."""

import time
from collections.abc import Sequence

from server.classroom.visit import NOTE_PRESENCE_EVERY
from server.rehearsal.homework import do_homework
from server.rehearsal.live import take_part
from server.storage.classrooms import Classroom
from server.storage.database import database
from server.storage.students import Student, change_student, students_of


def take_turn(classroom: Classroom, hurry: bool) -> bool:
    """Whether anyone did anything. The live activity comes first. In a `hurry`, nobody stops to think."""
    with database().read() as connection:
        cast = [student for student in students_of(connection, classroom.id) if student.pretend and not student.removed]
    _keep_present(classroom, cast)
    return take_part(classroom, cast, hurry) or do_homework(classroom, cast)


def _keep_present(classroom: Classroom, cast: Sequence[Student]) -> None:
    if unseen := [student for student in cast if time.time() - student.seen_at >= NOTE_PRESENCE_EVERY]:
        with database().write(classroom.id) as connection:
            for student in unseen:
                change_student(connection, student.id, seen_at=time.time())
