"""A player's drills, kept as notes: one for each form and setup."""

from sqlalchemy import Connection

from engine.assembly import AnyGame
from engine.core.setup import Setup
from engine.teaching.drill_run import Form, Run
from server.storage.notes import all_notes, read_note, write_note


def read_run(connection: Connection, player_id: str, drill: Run) -> Run:
    """That player's run of the same form and setup."""
    return Run.from_json(drill.form, drill.setup, read_note(connection, player_id, note_name(drill)))


def write_run(connection: Connection, player_id: str, run: Run) -> None:
    write_note(connection, player_id, note_name(run), run.to_json())


def all_runs(connection: Connection, player_id: str, kind: type[AnyGame], form: Form) -> list[Run]:
    """That player's runs of one form, in every setup of a game."""
    notes = all_notes(connection, player_id, _prefix(form))
    setups = {name: Setup.from_key(name.removeprefix(_prefix(form))) for name in notes}
    return [Run.from_json(form, setup, notes[name]) for name, setup in setups.items() if setup.game.key == kind.key]


def note_name(run: Run) -> str:
    return _prefix(run.form) + run.setup.key


def _prefix(form: Form) -> str:
    return f"drill {form} "
