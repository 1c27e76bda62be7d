"""What joining must know of those who are in a class already. Each is read once, so that a hall fills quickly."""

from sqlalchemy import Connection

from server.classroom.names import TakenNames, name_key
from server.runtime.memory import Memory
from server.storage.classrooms import Classroom
from server.storage.students import students_after


class Register:
    """`size` leaves out the removed, and `on_roster` has name keys."""

    def __init__(self) -> None:
        self.names = TakenNames(())
        self.on_roster: set[tuple[str, ...]] = set()
        self.size = 0
        self.last_number = 0

    def catch_up(self, connection: Connection, classroom: Classroom) -> "Register":
        for student in students_after(connection, classroom.id, self.last_number):
            self.names.add(student.name)
            if student.on_roster:
                self.on_roster.add(name_key(student.name))
            self.size += not student.removed
            self.last_number = student.number
        return self


_registers: Memory[Classroom, Register] = Memory(32)


def register_of(connection: Connection, classroom: Classroom) -> Register:
    """It needs the class's lock. Any change but a new student changes the class too, and so begins a new register."""
    register = Register() if classroom.friends_setup else _registers.recall(classroom, Register)
    return register.catch_up(connection, classroom)
