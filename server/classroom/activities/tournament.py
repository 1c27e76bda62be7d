"""Tournament: each student enters a strategy, and the round robin is computed exactly."""

import json
import threading
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection

from engine.analysis.measurable import AnyMeasurable
from engine.analysis.tournament import Placing, round_robin
from engine.core.fields import InputError
from engine.core.setup import Setup
from engine.core.solver import AnySolver
from engine.teaching.protocol import Teaching
from server.classroom.activities.kind import Context, Form, Kind, Sitting, Standing
from server.classroom.activities.tables import Tables
from server.classroom.ranking import Rank, Ranking
from server.storage import totals
from server.storage.activities import Activity
from server.storage.notes import class_notes, read_note, write_note
from server.storage.rooms import Room, students_of

PLACES_SHOWN = 8
_one_round_robin = threading.Lock()  # Every screen asks at once, and the rest can use what the first works out.


class Tournament(Kind):
    key = template = "tournament"
    title = "Tournament"
    blurb = "Each student enters a strategy. The round robin is computed exactly, so luck has no say."
    not_begun = Standing("no entry")
    done_word = "entered"
    has_opponents = False
    slow_reveal = True

    def usual_setup(self, kind: type[AnySolver]) -> Setup:
        return Tables().usual_setup(kind)

    def read_options(self, setup: Setup, typed: Form) -> dict[str, Any]:
        if not setup.game.strategy_fields():
            raise InputError("", "Under these rules there is nothing to decide, so every strategy is the same.")
        return {}

    def outcome(self, connection: Connection, activity: Activity) -> Any:
        return [vars(placing) for placing in _placings(connection, activity)]

    def take_part(self, sitting: Sitting, form: Form | None) -> Context:
        game, student, error = sitting.activity.table.game, sitting.student.id, None
        if form is not None:
            try:
                write_note(sitting.connection, student, _note(sitting.activity), _read_entry(game, form))
            except InputError as refusal:
                error = refusal
        entered = read_note(sitting.connection, student, _note(sitting.activity))
        shown = entered or sitting.activity.table.game_as(Teaching).lab().first_try() or game.roster()[-1]
        return {"entered": entered, "shown": shown, "error": error, "typed": form if error else {}}

    def recap(self, sitting: Sitting) -> Context:
        placings = _placings(sitting.connection, sitting.activity) if sitting.activity.answer_is_out else []
        return {"placing": next((placed for placed in placings if placed.who == sitting.student.id), None)}

    def exported(self, connection: Connection, activity: Activity) -> Mapping[str, Mapping[str, object]]:
        placings = [] if activity.in_play else _placings(connection, activity)
        return {placed.who: {"tournament_place": placed.place, "tournament_worth": placed.worth} for placed in placings}

    def standings(self, connection: Connection, activity: Activity) -> Mapping[str, Standing]:
        entries, name = _entries(connection, activity), activity.table.game.name_strategy
        for student in totals.removed_players(connection, activity.id):
            entries[student] = read_note(connection, student, _note(activity))
        return {student: Standing(f"entered {name(entry)}", done=True) for student, entry in entries.items() if entry}

    def board(self, connection: Connection, room: Room, activity: Activity) -> Context:
        placings = _placings(connection, activity) if activity.answer_is_out else []
        students = {student.id: student for student in students_of(connection, room.id)} if placings else {}
        ranks = [Rank(placed.place, students[placed.who], placed) for placed in placings if not placed.guest]
        ranking = Ranking(ranks, PLACES_SHOWN)
        leading = {rank.student.id for rank in ranking.top}
        top = [placed for placed in placings if placed.guest or placed.who in leading]
        digits = min(4, activity.table.game.scale.digits_for([placed.worth for placed in top]))
        return {"placings": placings, "top": top, "ranking": ranking, "students": students, "digits": digits}


def _read_entry(game: AnySolver, form: Form) -> str:
    strategy = game.read_strategy(form)
    if strategy in game.solved:
        raise InputError(game.strategy_fields()[0].name, "The equilibrium plays as a guest. Enter a rule of your own.")
    return strategy


def _note(activity: Activity) -> str:
    return f"entry {activity.id}"


def _entries(connection: Connection, activity: Activity) -> dict[str, str]:
    return class_notes(connection, activity.room_id, _note(activity))


def _placings(connection: Connection, activity: Activity) -> list[Placing]:
    """Those stored at the reveal, unless the field has changed since, as it does when a student is removed."""
    entries = _entries(connection, activity)
    stored = [Placing(**placing) for placing in json.loads(activity.outcome) or ()]
    if {placed.who: placed.strategy for placed in stored if not placed.guest} == entries:
        return stored
    with _one_round_robin:
        return _round_robin(activity.table.game, tuple(entries.items()))


@lru_cache(maxsize=32)
def _round_robin(game: AnyMeasurable, entries: tuple[tuple[str, str], ...]) -> list[Placing]:
    return round_robin(game, dict(entries))
