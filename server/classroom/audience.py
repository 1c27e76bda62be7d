"""Who a board is drawn for."""

from enum import StrEnum

from server.storage.classrooms import Classroom
from server.storage.students import Student


class Audience(StrEnum):
    TEACHER = "teacher"
    PROJECTOR = "wall"
    PHONE = "phone"

    def name_of(self, student: Student, classroom: Classroom) -> str:
        """Only the teacher sees names that are hidden."""
        return student.name if self == Audience.TEACHER else student.public_name(classroom)
