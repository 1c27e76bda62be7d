"""Small things remembered about a player, by name: the coach setting, a place in a lesson, a drill in progress."""

import json
import time
from typing import Any

from sqlalchemy import BindParameter, Connection, ScalarSelect, bindparam, insert, select, update

from server.storage.prepared import Prepared
from server.storage.schema import notes, students

_THIS_NOTE = (notes.c.player_id == bindparam("player")) & (notes.c.name == bindparam("note"))
_READ, _REWRITE = Prepared(select(notes.c.value).where(_THIS_NOTE)), update(notes).where(_THIS_NOTE)


def read_note(connection: Connection, player_id: str, name: str, default: Any = None) -> Any:
    row = _READ.first(connection, player=player_id, note=name)
    return default if row is None else json.loads(row[0])


def note_value(name: BindParameter[str]) -> ScalarSelect[str]:
    """A note's JSON, or null, as one column of a query that binds `player`."""
    return select(notes.c.value).where(notes.c.player_id == bindparam("player"), notes.c.name == name).scalar_subquery()


def lesson_note(game: str) -> str:
    """The name of the note that has a player's place in that game's lesson."""
    return f"lesson:{game}"


def all_notes(connection: Connection, player_id: str, prefix: str = "") -> dict[str, Any]:
    """By name, those whose names begin so."""
    wanted = (notes.c.player_id == player_id) & notes.c.name.startswith(prefix)
    query = select(notes.c.name, notes.c.value).where(wanted).order_by(notes.c.name)
    return {name: json.loads(value) for name, value in connection.execute(query)}


def note_times(connection: Connection, player_id: str) -> dict[str, float]:
    """When each of a player's notes was last written, by name. It is 0 where that is not known."""
    query = select(notes.c.name, notes.c.written_at).where(notes.c.player_id == player_id)
    return {row.name: row.written_at for row in connection.execute(query)}


def write_note(connection: Connection, player_id: str, name: str, value: Any) -> None:
    """Needs a transaction that locks the player's id."""
    written = {"value": json.dumps(value, separators=(",", ":")), "written_at": time.time()}
    if not connection.execute(_REWRITE, {"player": player_id, "note": name} | written).rowcount:
        connection.execute(insert(notes), {"player_id": player_id, "name": name} | written)


def class_notes(connection: Connection, classroom_id: str, name: str) -> dict[str, Any]:
    """That note of each student who has it, in order of joining. Removed students are left out."""
    present = (students.c.room_id == classroom_id) & ~students.c.removed & (notes.c.name == name)
    query = select(students.c.id, notes.c.value).join(notes, notes.c.player_id == students.c.id).where(present)
    return {student: json.loads(value) for student, value in connection.execute(query.order_by(students.c.number))}
