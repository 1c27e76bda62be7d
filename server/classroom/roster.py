"""The teacher's list of students: who is away or stuck, and what each seems to believe."""

import time
from dataclasses import dataclass

from sqlalchemy import Connection

from engine.assembly import AnyGame
from engine.coaching.accuracy import Score
from engine.teaching.diagnosis import EVIDENCE, diagnose
from server.classroom.activities.runner import Context, Status
from server.runtime.memory import Memory
from server.storage.activities import Activity, Phase
from server.storage.classrooms import Student
from server.storage.decisions import class_scores, recent_decisions

STUCK_SECONDS = 45
SECONDS_FOR_DIAGNOSES = 0.025
"""In a large class the labels catch up over a few polls, so that moves never wait on them."""
_labels: Memory[tuple[str, str], tuple[float, int, str]] = Memory(5000)


@dataclass(frozen=True)
class Line:
    """`flag` is stuck, away, removed or nothing."""

    student: Student
    flag: str
    status: str
    score: Score
    diagnosis: str


def roster(connection: Connection, overview: Context) -> list[Line]:
    """Those who need attention come first."""
    activity, students = overview["activity"], overview["everyone"]
    scores = class_scores(connection, activity.classroom_id, activity.setup.game.key) if activity else {}
    labels = _diagnoses(connection, type(activity.setup.game), scores) if activity else {}
    lines = []
    for student in students:
        status = overview["statuses"].get(student.id, overview["runner"].not_begun) if activity else Status("joined")
        flag = _flag(student, activity, status)
        lines.append(Line(student, flag, status.words, scores.get(student.id, Score()), labels.get(student.id, "")))
    return sorted(lines, key=lambda line: ("stuck", "away", "", "removed").index(line.flag))


def _flag(student: Student, activity: Activity | None, status: Status) -> str:
    if student.away:
        return "removed" if student.removed else "away"
    if activity is None or activity.phase != Phase.OPEN or status.done:
        return ""
    silent = time.time() - max(student.acted_at, activity.opened_at) > STUCK_SECONDS
    return "stuck" if (silent if status.stuck is None else status.stuck) else ""


def _diagnoses(connection: Connection, kind: type[AnyGame], scores: dict[str, Score]) -> dict[str, str]:
    known = {student: _labels.get((student, kind.key)) or (0.0, 0, "") for student in scores}
    deadline = time.thread_time() + SECONDS_FOR_DIAGNOSES
    for student in sorted(known, key=known.__getitem__):
        if known[student][1] != scores[student].decisions and time.thread_time() < deadline:
            label = diagnose(kind, recent_decisions(connection, student, kind.key, EVIDENCE)).label
            known[student] = _labels.put((student, kind.key), (time.monotonic(), scores[student].decisions, label))
    return {student: label for student, (_, _, label) in known.items()}
