"""A class's records as spreadsheets, by decision and by student. They are in English, as programs read them."""

from collections.abc import Iterator

from flask import Blueprint, Response, request
from sqlalchemy import Connection

from engine.coaching.accuracy import Score
from engine.coaching.ledger import Ledger
from engine.games import GAMES
from engine.teaching.diagnosis import EVIDENCE, diagnose
from engine.teaching.plans import ActivityType
from server.classroom.activities import RUNNERS
from server.classroom.activities.ask import VOTE_COLUMNS
from server.classroom.control import controlled_classroom
from server.classroom.overview import statuses_of
from server.storage import export, totals
from server.storage.activities import Activity, activities_of
from server.storage.database import database
from server.storage.decisions import recent_decisions
from server.storage.students import Student, students_of
from server.web.limits import heavy_work
from server.web.spreadsheet import Row, csv_download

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
    *VOTE_COLUMNS,
)
BY_DECISION = ("student", "activity", *export.HEADER, "vote", "round", "removed")


@blueprint.get("/decisions.csv")
def by_decision(key: str) -> Response:
    with database().read() as connection:
        classroom = controlled_classroom(connection, key)
        held = activities_of(connection, classroom.id)
        students = {student.id: student for student in students_of(connection, classroom.id)}
    rows = (row for activity in held for row in _decision_rows(activity, students))
    return csv_download(f"class-{classroom.code}-decisions", BY_DECISION, rows, "semicolons" in request.args)


@blueprint.get("/students.csv")
def by_student(key: str) -> Response:
    """A row for each student in each activity, as costs in dollars and in wins do not add up."""
    with database().read() as connection:
        classroom = controlled_classroom(connection, key)
        students = students_of(connection, classroom.id)
        held = [one for one in activities_of(connection, classroom.id) if RUNNERS[one.type].has_answers]
        labels: dict[tuple[str, str], str] = {}
        with heavy_work(when=len(students) * len(held) > QUICK_ROWS):
            rows = [
                (student.number, row)
                for activity in held
                for student, row in _student_rows(connection, activity, students, labels)
            ]
    in_order = [row for _, row in sorted(rows, key=lambda numbered: numbered[0])]
    joined = [(student.name, student.removed, *[None] * (len(BY_STUDENT) - 2)) for student in students]
    return csv_download(
        f"class-{classroom.code}-students", BY_STUDENT, in_order or joined, "semicolons" in request.args
    )


def _decision_rows(activity: Activity, students: dict[str, Student]) -> Iterator[Row]:
    for occasion, cells in export.decision_rows(database(), activity.id):
        if student := students.get(occasion.player_id):  # Someone may have joined since the download began.
            vote = occasion.step + 1 if activity.type == ActivityType.ASK else None
            yield student.name, activity.number, *cells, vote, occasion.round, student.removed


def _student_rows(
    connection: Connection, activity: Activity, students: list[Student], labels: dict[tuple[str, str], str]
) -> Iterator[tuple[Student, Row]]:
    game = activity.setup.game.key if activity.has_game else ""
    scores = totals.scores_by_player(connection, activity.id)
    ledgers = totals.ledgers_by_player(connection, activity.id)
    statuses = statuses_of(connection, activity, students)
    own_cells = RUNNERS[activity.type].exported(connection, activity)
    for student in students:
        score = scores.get(student.id, Score())
        count, ledger = ledgers.get(student.id, (0, Ledger()))
        if game and (student.id, game) not in labels:
            recent = recent_decisions(connection, student.id, game, EVIDENCE)
            labels[student.id, game] = diagnose(GAMES[game], recent).label
        cells = {
            "student": student.name,
            "removed": student.removed,
            "activity": activity.number,
            "kind": activity.type,
            "game": game,
            "status": statuses[student.id].words,
            "scored_decisions": score.decisions,
            "accuracy_percent": None if score.accuracy is None else round(100 * score.accuracy, 2),
            "rounds": count,
            **{entry: round(getattr(ledger, entry), 6) for entry in ("luck", "cost", "result") if count},
            "diagnosis": labels.get((student.id, game)),
            **own_cells.get(student.id, {}),
        }
        yield student, tuple(cells.get(column) for column in BY_STUDENT)
