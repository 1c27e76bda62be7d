import pytest

from server.storage.classrooms import find_classroom
from server.storage.students import students_of
from tests.support.legs.roster import RosterTeacher


@pytest.fixture
def teacher(app):
    return RosterTeacher(app).open_class()


@pytest.fixture
def seats(teacher, database):
    """Call it for the class's students as they are stored."""

    def stored():
        with database.read() as connection:
            return students_of(connection, find_classroom(connection, "code", teacher.code).id)

    return stored
