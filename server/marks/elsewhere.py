"""A browser's classes, for the pages of its personal record. Class work belongs to the seat, so it is only linked."""

import time
from typing import NamedTuple

from sqlalchemy import Connection

from server.marks.book import book_of
from server.marks.live import live_lines
from server.storage.classrooms import Classroom, find_classroom
from server.storage.students import Student, seated_student
from server.storage.taking_part import classes_attended


class ClassWork(NamedTuple):
    classroom: Classroom
    student: Student


def revealed_class_work(connection: Connection, device: str) -> list[ClassWork]:
    """The seats of this browser that have work to look back on."""
    found = []
    for classroom_id in classes_attended(connection, device):
        classroom = find_classroom(connection, "id", classroom_id)
        student = seated_student(connection, classroom_id, device)
        if classroom and student and _has_revealed_work(connection, classroom, student):
            found.append(ClassWork(classroom, student))
    return found


def _has_revealed_work(connection: Connection, classroom: Classroom, student: Student) -> bool:
    book = book_of(connection, classroom, [student])
    if any(line.revealed for line in live_lines(book.register, student)):
        return True
    return any(
        cell.work.begun_at and not cell.work.is_held(cell.task, time.time()) for cell in book.line(student).cells
    )
