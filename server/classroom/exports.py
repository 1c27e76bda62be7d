"""A class's records as spreadsheets, by decision and by student."""

import json
from collections.abc import Iterator

from flask import Blueprint, Response, request
from sqlalchemy import Connection

from engine.accuracy import Score
from engine.diagnosis import EVIDENCE, diagnose
from engine.ledger import Ledger
from server.classroom.activities import KINDS
from server.classroom.control import controlled_room
from server.limits import heavy_work
from server.spreadsheet import Row, csv_download
from server.storage import export, totals
from server.storage.activities import Activity, activities_of
from server.storage.database import database
from server.storage.decisions import recent_decisions
from server.storage.rooms import Student, students_of

blueprint = Blueprint("class_export", __name__, url_prefix="/teach/<token:key>")
QUICK_ROWS = 100
BY_STUDENT = (
    "student",
    "removed",
    "activity",
    "kind",
    "game",
    "status",
    "scored_decisions",
    "accuracy_percent",
    "rounds",
    "luck",
    "cost",
    "result",
    "tournament_place",
    "tournament_worth",
    "diagnosis",
)


@blueprint.get("/decisions.csv")
def by_decision(key: str) -> Response:
    with database().read() as connection:
        room = controlled_room(connection, key)
        held, names = (
            activities_of(connection, room.id),
            {student.id: student.name for student in students_of(connection, room.id)},
        )
    rows = (
        (names.get(player, ""), activity.number, *cells)
        for activity in held
        for player, cells in export.decision_rows(database(), activity.id)
    )
    return csv_download(
        f"class-{room.code}-decisions", ("student", "activity", *export.HEADER), rows, "semicolons" in request.args
    )


@blueprint.get("/students.csv")
def by_student(key: str) -> Response:
    """A row for each student in each activity, as costs in dollars and in wins do not add up."""
    with database().read() as connection:
        room = controlled_room(connection, key)
        students, held = students_of(connection, room.id), activities_of(connection, room.id)
        labels: dict[tuple[str, str], str] = {}
        with heavy_work(when=len(students) * len(held) > QUICK_ROWS):
            rows = [
                (student.number, row)
                for activity in held
                for student, row in _rows(connection, activity, students, labels)
            ]
    in_order = [row for _, row in sorted(rows, key=lambda numbered: numbered[0])]
    joined = [(student.name, student.removed, *[None] * (len(BY_STUDENT) - 2)) for student in students]
    return csv_download(f"class-{room.code}-students", BY_STUDENT, in_order or joined, "semicolons" in request.args)


def _rows(
    connection: Connection, activity: Activity, students: list[Student], labels: dict[tuple[str, str], str]
) -> Iterator[tuple[Student, Row]]:
    kind, game = KINDS[activity.kind], activity.table.game
    scores, ledgers = (
        totals.scores_by_player(connection, activity.id),
        totals.ledgers_by_player(connection, activity.id),
    )
    standings = kind.standings(connection, activity)
    placings = {placed["who"]: (placed["place"], placed["worth"]) for placed in json.loads(activity.outcome) or ()}
    for student in students:
        score, (count, ledger) = scores.get(student.id, Score()), ledgers.get(student.id, (0, Ledger()))
        if (student.id, game.key) not in labels:
            labels[student.id, game.key] = diagnose(
                type(game), recent_decisions(connection, student.id, game.key, EVIDENCE)
            ).label
        who = (
            student.name,
            student.removed,
            activity.number,
            kind.key,
            game.key,
            standings.get(student.id, kind.not_begun).words,
        )
        quality = score.decisions, None if score.accuracy is None else round(100 * score.accuracy, 2)
        played = count, *(round(entry, 6) if count else None for entry in (ledger.luck, ledger.cost, ledger.result))
        yield student, (*who, *quality, *played, *placings.get(student.id, (None, None)), labels[student.id, game.key])
