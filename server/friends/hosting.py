"""What friends do to their table. Each function runs in a transaction that holds the table's lock."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from engine.core.messages import say, say_count
from engine.core.setup import Setup
from server.classroom import control
from server.classroom.joining import enrol
from server.classroom.names import free_name
from server.classroom.visit import Visit, note_action
from server.friends.match import RUNNER, with_seats_for
from server.friends.party import Party
from server.storage import classrooms
from server.storage.classrooms import FRIENDS_KEPT_HOURS, Classroom
from server.storage.database import database
from server.storage.signals import signal
from server.storage.students import Student, change_student, forget_devices, seated_student, students_of, use_seat
from server.web import limits
from server.web.errors import RefusalError
from server.web.security import device_id

MOST_FRIENDS = 12
MOST_EVER = 100  # Counting those who have come and gone.
OWN_TABLES = limits.Rate("own tables", burst=10, seconds=60)
SHARED_TABLES = limits.Rate("shared tables", burst=2000, seconds=10)
LIFETIME = say_count(
    "A table closes after {count} hour with no new match.",
    "A table closes after {count} hours with no new match.",
    FRIENDS_KEPT_HOURS,
)


def open_table(setup: Setup) -> Classroom:
    """A second tap leads to the table that the first one opened, until a match is played there."""
    control.delete_expired(database())
    with database().write(control.NEW_CODE) as connection:
        opened = classrooms.classrooms_opened_by(connection, device_id(), setup.key)
        if unused := next((table for table in opened if not table.activity_id and not table.lapsed), None):
            return unused
        counted = ((OWN_TABLES, device_id()), (SHARED_TABLES, limits.address()))
        for rate, who in counted:
            limits.refuse_if_spent(rate, who, say("That is a lot of new tables"))
        for rate, who in counted:
            limits.spend(rate, who)
        return control.open_classroom(connection, device_id(), setup.key)


@contextmanager
def changing(table_id: str) -> Iterator[Party]:
    with database().write(table_id) as connection:
        party = party_of(Visit.to(connection, classrooms.find_friends_table(connection, table_id)))
        if party is None:
            raise RefusalError(404, say("This table has closed"), LIFETIME)
        yield party
        signal(connection, table_id)


def party_of(visit: Visit) -> Party | None:
    me = visit.student if visit.student and not visit.student.removed else None
    return Party(visit.connection, visit.classroom, me) if visit.classroom else None


def sit_down(party: Party, name: str) -> None:
    """A browser keeps its one seat, even after leaving, and a name that is given again renames it."""
    connection = party.connection
    friend = seated_student(connection, party.table.id, device_id())
    if party.me is None:
        _refuse_if_full(party)
    if friend is None:
        use_seat(connection, enrol(connection, party.table, name), device_id())
        return
    others = [other.name for other in students_of(connection, party.table.id) if other.id != friend.id]
    change_student(connection, friend.id, name=free_name(name or friend.name, others), removed=False)
    note_action(connection, friend)


def take_over(party: Party, number: str) -> None:
    """Moves a seat to this browser, if its owner is away from the old one."""
    if party.me:
        return
    friend = next((friend for friend in party.friends if str(friend.number) == number and friend.away), None)
    if friend is None:
        advice = say("Close the table on the other device, wait half a minute, and open the link here again.")
        raise RefusalError(409, say("That seat is in use"), advice)
    forget_devices(party.connection, friend.id)
    use_seat(party.connection, friend, device_id())
    note_action(party.connection, friend)


def leave(connection: Connection, friend: Student) -> None:
    change_student(connection, friend.id, removed=True)


def start_match(party: Party, after: str) -> None:
    """`after` is the number of the match that the form was drawn for, so that two presses start only one."""
    played = party.match.activity.number if party.match else 0
    if party.me is None or not party.may_start or after != str(played):
        return
    if played >= control.MOST_ACTIVITIES:
        raise RefusalError(409, say("This table has had all its matches"), say("Open a new table to go on."))
    note_action(party.connection, party.me)
    setup = with_seats_for(party.setup, len(party.expected))
    options = {field.name: usual for field, usual in RUNNER.option_fields(setup.game).items()}
    control.open_activity(party.connection, party.table, RUNNER, setup, options, party.line_up(setup.game.seats))


def _refuse_if_full(party: Party) -> None:
    if len(students_of(party.connection, party.table.id)) >= MOST_EVER:
        raise RefusalError(409, say("This table takes no more people"), say("Open a new table to go on."))
    if len(party.expected) >= MOST_FRIENDS:
        advice = say_count(
            "It holds {count} person. Wait for someone to leave, or open a table of your own.",
            "It holds {count} people. Wait for someone to leave, or open a table of your own.",
            MOST_FRIENDS,
        )
        raise RefusalError(409, say("This table is full"), advice)
