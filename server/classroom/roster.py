"""The teacher's list of students: who is away or stuck, and what each seems to believe."""

import time
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

from sqlalchemy import Connection

from engine.assembly import AnyGame
from engine.coaching.accuracy import Score
from engine.core.messages import say
from engine.games import GAMES
from engine.teaching.diagnosis import EVIDENCE, diagnose
from server.classroom.activities.runner import Status
from server.classroom.overview import Overview
from server.runtime.memory import Memory
from server.storage.activities import Activity, Phase
from server.storage.decisions import class_scores, recent_decisions
from server.storage.students import Student

STUCK_SECONDS = 45
SECONDS_FOR_DIAGNOSES = 0.025
"""In a large class the labels catch up over a few polls, so that moves never wait on them."""
JOINED = Status(say("joined"))


class Presence(IntEnum):
    """Those who need attention come first."""

    STUCK = auto()
    AWAY = auto()
    HERE = auto()
    REMOVED = auto()


class KnownDiagnosis(NamedTuple):
    made_at: float = 0.0
    decisions: int = 0
    label: str = ""


_FLAGS = {Presence.STUCK: say("Stuck"), Presence.AWAY: say("Away"), Presence.REMOVED: say("Removed")}
_diagnoses: Memory[tuple[str, str], KnownDiagnosis] = Memory(5000)


@dataclass(frozen=True)
class RosterLine:
    student: Student
    presence: Presence
    status: str
    accuracy: str
    diagnosis: str

    @property
    def flag(self) -> str:
        return _FLAGS.get(self.presence, "")

    @property
    def stuck(self) -> bool:
        return self.presence == Presence.STUCK


def roster(connection: Connection, overview: Overview) -> list[RosterLine]:
    report = overview.report
    activity = report.activity if report else None
    game = activity.setup.game.key if activity and activity.has_game else ""
    scores = class_scores(connection, overview.classroom.id, game) if game else {}
    labels = _labels(connection, GAMES[game], scores) if game else {}
    lines = []
    for student in (student for student in overview.everyone if student.joined):
        status = report.statuses[student.id] if report else JOINED
        presence = _presence(student, activity, status)
        accuracy = scores.get(student.id, Score()).text
        lines.append(RosterLine(student, presence, status.words, accuracy, labels.get(student.id, "")))
    return sorted(lines, key=lambda line: line.presence)


def _presence(student: Student, activity: Activity | None, status: Status) -> Presence:
    if student.away:
        return Presence.REMOVED if student.removed else Presence.AWAY
    if activity is None or activity.phase != Phase.OPEN or status.done:
        return Presence.HERE
    silent = time.time() - max(student.acted_at, activity.opened_at) > STUCK_SECONDS
    stuck = silent if status.stuck is None else status.stuck
    return Presence.STUCK if stuck else Presence.HERE


def _labels(connection: Connection, kind: type[AnyGame], scores: dict[str, Score]) -> dict[str, str]:
    """By student. The oldest diagnoses are brought up to date first."""
    known = {student: _diagnoses.get((student, kind.key)) or KnownDiagnosis() for student in scores}
    deadline = time.thread_time() + SECONDS_FOR_DIAGNOSES
    for student in sorted(known, key=lambda student: known[student].made_at):
        decisions = scores[student].decisions
        if known[student].decisions != decisions and time.thread_time() < deadline:
            label = diagnose(kind, recent_decisions(connection, student, kind.key, EVIDENCE)).label
            known[student] = _diagnoses.put((student, kind.key), KnownDiagnosis(time.monotonic(), decisions, label))
    return {student: diagnosis.label for student, diagnosis in known.items()}
