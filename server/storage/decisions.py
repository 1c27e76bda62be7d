"""Graded decisions, and the running score that they add up to."""

import json
import time
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, Exists, Row, bindparam, insert, select, update

from engine.coaching.accuracy import Score
from engine.coaching.coach import Verdict
from engine.coaching.record import Decision
from engine.core.positions import Position
from engine.core.setup import Setup
from server.storage.prepared import Prepared
from server.storage.schema import decisions, scores, students

DECISION = decisions.c["setup", "position", "action", "share", "weight", "credit"]
_SUMS = (scores.c.decisions, scores.c.weight, scores.c.earned, scores.c.weight_squared)
_THIS_SCORE = (scores.c.player_id == bindparam("player")) & (scores.c.game == bindparam("game_key"))
_READ_SCORE = Prepared(select(*_SUMS).where(_THIS_SCORE))
_ADD_TO_SCORE = Prepared(
    update(scores).where(_THIS_SCORE).values({sum_: sum_ + bindparam(f"more_{sum_.name}") for sum_ in _SUMS})
)
_INSERT_DECISION = Prepared(insert(decisions))


@dataclass(frozen=True)
class Origin:
    """Where a decision was made. `owner` is what it is deleted with: its player, or a class activity."""

    player_id: str
    owner: str
    source: str
    round_token: str | None = None
    step: int = 0


def record_decision(connection: Connection, origin: Origin, setup: Setup, verdict: Verdict) -> None:
    """Stores a graded decision, and adds it to the player's score if it counts."""
    score = verdict.score
    row = vars(origin) | {
        "game": setup.game.key,
        "setup": setup.key,
        "position": json.dumps(verdict.position),
        "action": verdict.action,
        "best": " ".join(verdict.best),
        "grade": verdict.grade,
        "cost": verdict.cost,
        "share": verdict.cost / setup.game.scale.span,
        "weight": score.weight,
        "credit": verdict.credit,
        "hinted": verdict.hinted,
        "made_at": time.time(),
    }
    _INSERT_DECISION.run(connection, row)
    if score.decisions:
        add_to_score(connection, origin.player_id, setup.game.key, score)


def add_to_score(connection: Connection, player_id: str, game: str, score: Score) -> None:
    """Adds to the player's running score in that game, which it begins if there is none."""
    more = {f"more_{name}": value for name, value in vars(score).items()}
    if not _ADD_TO_SCORE.run(connection, {"player": player_id, "game_key": game} | more).rowcount:
        connection.execute(insert(scores), {"player_id": player_id, "game": game} | vars(score))


def score_of(connection: Connection, player_id: str, game: str) -> Score:
    """The player's running score in that game, which is empty before their first decision."""
    return Score(*_READ_SCORE.first(connection, player=player_id, game_key=game) or ())


def is_old_hand(plenty: int) -> Exists:
    """For a query that binds `player` and `game_key`: whether the record is old, or has plenty of that game."""
    seasoned = (scores.c.game == bindparam("game_key")) & (scores.c.decisions >= plenty)
    return select(scores.c.game).where(scores.c.player_id == bindparam("player"), scores.c.is_old | seasoned).exists()


def recent_decisions(connection: Connection, player_id: str, game: str, most: int) -> list[Decision]:
    """The latest that count, so neither hinted nor forced, oldest first."""
    own = (decisions.c.player_id == player_id) & (decisions.c.game == game) & (decisions.c.weight > 0)
    rows = connection.execute(select(*DECISION).where(own).order_by(decisions.c.id.desc()).limit(most)).all()
    return [decision_of(row) for row in reversed(rows)]


def decision_of(row: Row[Any]) -> Decision:
    """From a row that begins with the columns of DECISION."""
    setup, position, *rest = list(row)[: len(DECISION)]
    return Decision(Setup.from_key(setup), _position(position), *rest)


@lru_cache(maxsize=4096)
def _position(text: str) -> Position:
    position: Position = json.loads(text)
    return position


def class_scores(connection: Connection, classroom_id: str, game: str) -> dict[str, Score]:
    """The running score in that game of each student who has one, by id."""
    query = select(students.c.id, *_SUMS).join(scores, scores.c.player_id == students.c.id)
    rows = connection.execute(query.where(students.c.room_id == classroom_id, scores.c.game == game))
    return {student: Score(*sums) for student, *sums in rows}
