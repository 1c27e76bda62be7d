"""A player's drills, kept as notes: one for each form and setup."""

from sqlalchemy import Connection

from engine.assembly import AnyGame
from engine.core.setup import Setup
from engine.teaching.drill_state import Drill, Form
from server.storage.notes import all_notes, read_note, write_note


def read_drill(connection: Connection, player_id: str, drill: Drill) -> Drill:
    """That player's drill of the same form and setup."""
    return Drill.from_json(drill.form, drill.setup, read_note(connection, player_id, note_name(drill)))


def write_drill(connection: Connection, player_id: str, drill: Drill) -> None:
    write_note(connection, player_id, note_name(drill), drill.to_json())


def all_drills(connection: Connection, player_id: str, kind: type[AnyGame], form: Form) -> list[Drill]:
    """That player's drills of one form, in every setup of a game."""
    notes = all_notes(connection, player_id, _prefix(form))
    setups = {name: Setup.from_key(name.removeprefix(_prefix(form))) for name in notes}
    return [Drill.from_json(form, setup, notes[name]) for name, setup in setups.items() if setup.game.key == kind.key]


def note_name(drill: Drill) -> str:
    return _prefix(drill.form) + drill.setup.key


def _prefix(form: Form) -> str:
    return f"drill {form} "
