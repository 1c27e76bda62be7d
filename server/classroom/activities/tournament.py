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
from server.classroom.activities.runner import Context, Form, Participant, Runner, Status
from server.classroom.activities.tables import Tables
from server.classroom.ranking import Rank, Ranking
from server.storage import totals
from server.storage.activities import Activity
from server.storage.classrooms import Classroom, students_of
from server.storage.notes import class_notes, read_note, write_note

PLACES_SHOWN = 8
_one_round_robin = threading.Lock()  # Every screen asks at once, and the rest can use what the first works out.


class Tournament(Runner):
    key = template = "tournament"
    title = "Tournament"
    blurb = "Each student enters a strategy. The round robin is computed exactly, so luck has no say."
    not_begun = Status("no entry")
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

    def take_part(self, participant: Participant, form: Form | None) -> Context:
        game, student, error = participant.activity.setup.game, participant.student.id, None
        if form is not None:
            try:
                write_note(participant.connection, student, _note(participant.activity), _read_entry(game, form))
            except InputError as refusal:
                error = refusal
        entered = read_note(participant.connection, student, _note(participant.activity))
        shown = entered or participant.activity.setup.game_as(Teaching).lab().first_try() or game.roster()[-1]
        return {"entered": entered, "shown": shown, "error": error, "typed": form if error else {}}

    def recap(self, participant: Participant) -> Context:
        placings = _placings(participant.connection, participant.activity) if participant.activity.answer_is_out else []
        return {"placing": next((placed for placed in placings if placed.who == participant.student.id), None)}

    def exported(self, connection: Connection, activity: Activity) -> Mapping[str, Mapping[str, object]]:
        placings = [] if activity.in_play else _placings(connection, activity)
        return {placed.who: {"tournament_place": placed.place, "tournament_worth": placed.worth} for placed in placings}

    def statuses(self, connection: Connection, activity: Activity) -> Mapping[str, Status]:
        entries, name = _entries(connection, activity), activity.setup.game.name_strategy
        for student in totals.removed_players(connection, activity.id):
            entries[student] = read_note(connection, student, _note(activity))
        return {student: Status(f"entered {name(entry)}", done=True) for student, entry in entries.items() if entry}

    def board(self, connection: Connection, classroom: Classroom, activity: Activity) -> Context:
        placings = _placings(connection, activity) if activity.answer_is_out else []
        students = {student.id: student for student in students_of(connection, classroom.id)} if placings else {}
        ranks = [Rank(placed.place, students[placed.who], placed) for placed in placings if not placed.guest]
        ranking = Ranking(ranks, PLACES_SHOWN)
        leading = {rank.student.id for rank in ranking.top}
        top = [placed for placed in placings if placed.guest or placed.who in leading]
        digits = min(4, activity.setup.game.scale.digits_for([placed.worth for placed in top]))
        return {"placings": placings, "top": top, "ranking": ranking, "students": students, "digits": digits}


def _read_entry(game: AnySolver, form: Form) -> str:
    strategy = game.read_strategy(form)
    if strategy in game.solved:
        raise InputError(game.strategy_fields()[0].name, "The equilibrium plays as a guest. Enter a rule of your own.")
    return strategy


def _note(activity: Activity) -> str:
    return f"entry {activity.id}"


def _entries(connection: Connection, activity: Activity) -> dict[str, str]:
    return class_notes(connection, activity.classroom_id, _note(activity))


def _placings(connection: Connection, activity: Activity) -> list[Placing]:
    """Those stored at the reveal, unless the field has changed since, as it does when a student is removed."""
    entries = _entries(connection, activity)
    stored = [Placing(**placing) for placing in json.loads(activity.outcome) or ()]
    if {placed.who: placed.strategy for placed in stored if not placed.guest} == entries:
        return stored
    with _one_round_robin:
        return _round_robin(activity.setup.game, tuple(entries.items()))


@lru_cache(maxsize=32)
def _round_robin(game: AnyMeasurable, entries: tuple[tuple[str, str], ...]) -> list[Placing]:
    return round_robin(game, dict(entries))
