"""Who took part in a class's live activities, and who is excused from them."""

from collections.abc import Sequence

from sqlalchemy import Connection, Select, delete, exists, or_, select

from server.storage.notes import write_note
from server.storage.schema import activities, decisions, devices, notes, places, replies, results, rooms, students

Pairs = set[tuple[str, str]]
"""Each is an activity's id and a student's."""
_EXCUSED = "excused "
_ENTRY = "entry "  # A tournament keeps each student's entry as a note.


def participants(connection: Connection, activity_ids: Sequence[str], student_ids: Sequence[str]) -> Pairs:
    """Anyone who decided, replied, entered something, or played a round in which there was nothing to decide."""
    came = ~exists().where(
        places.c.activity_id == results.c.owner, places.c.student_id == results.c.player_id, places.c.round == 0
    )
    decided = select(decisions.c.owner, decisions.c.player_id).where(decisions.c.owner.in_(activity_ids))
    played = select(results.c.owner, results.c.player_id).where(results.c.owner.in_(activity_ids), came)
    replied = select(replies.c.activity_id, replies.c.student_id).where(replies.c.activity_id.in_(activity_ids))
    entered = _noted(connection, _ENTRY, activity_ids, student_ids)
    return entered.union(*(_pairs(connection, query, student_ids) for query in (decided, played, replied)))


def with_anyone(connection: Connection, activity_ids: Sequence[str]) -> set[str]:
    """Those of the activities in which some student took part."""
    this = activities.c.id
    traces = (decisions.c.owner == this, replies.c.activity_id == this, notes.c.name == _ENTRY + this)
    query = select(this).where(this.in_(activity_ids), or_(*map(exists().where, traces)))
    return set(connection.scalars(query))


def classes_attended(connection: Connection, device: str) -> Sequence[str]:
    """The ids of the classes in which this browser has a seat, whether or not they have ended. The newest first."""
    seats = select(students.c.room_id).join(devices, devices.c.student_id == students.c.id)
    own = seats.where(devices.c.device == device, devices.c.in_use, ~students.c.removed)
    query = select(rooms.c.id).where(rooms.c.id.in_(own), ~rooms.c.rehearsal).order_by(rooms.c.opened_at.desc())
    return connection.scalars(query).all()


def excused(connection: Connection, activity_ids: Sequence[str], student_ids: Sequence[str]) -> Pairs:
    return _noted(connection, _EXCUSED, activity_ids, student_ids)


def set_excused(connection: Connection, activity_id: str, student_id: str, is_excused: bool) -> None:
    """Needs the class's lock."""
    name = _EXCUSED + activity_id
    if is_excused:
        write_note(connection, student_id, name, True)
    else:
        connection.execute(delete(notes).where(notes.c.player_id == student_id, notes.c.name == name))


def _noted(connection: Connection, prefix: str, activity_ids: Sequence[str], student_ids: Sequence[str]) -> Pairs:
    query = select(notes.c.name, notes.c.player_id).where(notes.c.name.in_([prefix + one for one in activity_ids]))
    return {(name.removeprefix(prefix), student) for name, student in _pairs(connection, query, student_ids)}


def _pairs(connection: Connection, query: Select[str, str], student_ids: Sequence[str]) -> Pairs:
    query = query.where(query.selected_columns[1].in_(student_ids))
    return {(first, student) for first, student in connection.execute(query.distinct()).all()}
