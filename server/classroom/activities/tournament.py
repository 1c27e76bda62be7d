"""Tournament: each student enters a strategy, and the round robin is computed exactly."""

import json
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection

from engine.fields import InputError
from engine.protocol import AnyGame
from engine.setup import Setup
from engine.tournament import Placing, round_robin
from server.classroom.activities.kind import Context, Form, Kind, Sitting, Standing
from server.classroom.activities.tables import Tables
from server.storage.activities import Activity
from server.storage.notes import class_notes, read_note, write_note
from server.storage.rooms import Room, students_of

PLACES_SHOWN = 8


class Tournament(Kind):
    key = template = "tournament"
    title = "Tournament"
    blurb = "Each student enters a strategy. The round robin is computed exactly, so luck has no say."
    not_begun = Standing("no entry")
    done_word = "entered"
    has_opponents = False
    slow_reveal = True

    def usual_setup(self, kind: type[AnyGame]) -> Setup:
        return Tables().usual_setup(kind)

    def read_options(self, setup: Setup, typed: Form) -> dict[str, Any]:
        if not setup.game.strategy_fields():
            raise InputError("", "Under these rules there is nothing to decide, so every strategy is the same.")
        return {}

    def outcome(self, connection: Connection, activity: Activity) -> Any:
        return [vars(placing) for placing in round_robin(activity.table.game, _entries(connection, activity))]

    def take_part(self, sitting: Sitting, form: Form | None) -> Context:
        game, student, error = sitting.activity.table.game, sitting.student.id, None
        if form is not None:
            try:
                write_note(sitting.connection, student, _note(sitting.activity), _read_entry(game, form))
            except InputError as refusal:
                error = refusal
        entered = read_note(sitting.connection, student, _note(sitting.activity))
        shown = entered or game.lab().first_try() or game.roster()[-1]
        return {"entered": entered, "shown": shown, "error": error, "typed": form if error else {}}

    def recap(self, sitting: Sitting) -> Context:
        return {
            "placing": next(
                (placed for placed in _placings(sitting.activity) if placed.who == sitting.student.id), None
            )
        }

    def standings(self, connection: Connection, activity: Activity) -> Mapping[str, Standing]:
        entries, name = _entries(connection, activity), activity.table.game.name_strategy
        return {student: Standing(f"entered {name(entry)}", done=True) for student, entry in entries.items()}

    def board(self, connection: Connection, room: Room, activity: Activity) -> Context:
        placings = _placings(activity)
        names = (
            {
                student.id: student.public_name(room)
                for student in students_of(connection, room.id)
                if not student.removed
            }
            if placings
            else {}
        )
        entrants = [placed for placed in placings if placed.who in names]
        shown = [placed for placed in placings if placed.guest or placed in entrants[:PLACES_SHOWN]]
        digits = min(4, activity.table.game.scale.digits_for([placed.worth for placed in shown]))
        return {"placings": shown, "digits": digits, "names": names, "entrants": len(entrants)}


def _read_entry(game: AnyGame, form: Form) -> str:
    strategy = game.read_strategy(form)
    if strategy in game.solved:
        raise InputError(game.strategy_fields()[0].name, "The equilibrium plays as a guest. Enter a rule of your own.")
    return strategy


def _note(activity: Activity) -> str:
    return f"entry {activity.id}"


def _entries(connection: Connection, activity: Activity) -> dict[str, str]:
    return class_notes(connection, activity.room_id, _note(activity))


def _placings(activity: Activity) -> list[Placing]:
    return [Placing(**placing) for placing in json.loads(activity.outcome) or ()]
