"""Reading back one player's mistakes and rounds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, Table, func, select, tuple_

from engine.coaching.coach import COSTLY
from engine.coaching.ledger import Ledger
from engine.coaching.record import Decision
from engine.core.setup import Setup
from engine.teaching.drill_state import TEST, TEST_LENGTH
from server.storage.decisions import DECISION, decision_of
from server.storage.schema import decisions, results, rounds

PAGE = 20
_COSTLIEST_FIRST = decisions.c.share.desc(), decisions.c.id.desc()


@dataclass(frozen=True)
class Mistake:
    """`token` is that of its round, if it was made in one. `replay` is the same, once that round is finished."""

    decision: Decision
    id: int
    grade: str
    cost: float
    hinted: bool
    step: int
    token: str | None
    replay: str | None


@dataclass(frozen=True)
class PastRound:
    setup: Setup
    token: str
    made_at: float
    ledger: Ledger


def grade_counts(connection: Connection, player_id: str, game: str) -> dict[str, int]:
    counts = select(decisions.c.grade, func.count()).where(_own(decisions, player_id, game)).group_by(decisions.c.grade)
    return {row[0]: row[1] for row in connection.execute(counts)}


def finish_times_of_tests(connection: Connection, player_id: str, setup: Setup) -> Sequence[float]:
    """Oldest first. A test's answers are recorded together, when it ends."""
    answers = _own(decisions, player_id, setup.game.key) & (decisions.c.source == TEST)
    query = select(decisions.c.made_at).where(answers, decisions.c.setup == setup.key).order_by(decisions.c.id)
    return connection.scalars(query).all()[::TEST_LENGTH]


def mistakes(connection: Connection, player_id: str, game: str, grades: Sequence[str], page: int) -> list[Mistake]:
    # The ids come from an index alone, so only the rows on the page are read.
    ids = _costly_ids(player_id, game, grades).limit(PAGE).offset((page - 1) * PAGE)
    return [_mistake(row) for row in connection.execute(_mistakes().where(decisions.c.id.in_(ids)))]


def mistake(connection: Connection, player_id: str, game: str, decision_id: int) -> Mistake | None:
    row = connection.execute(_mistakes().where(_own(decisions, player_id, game), decisions.c.id == decision_id)).first()
    return None if row is None else _mistake(row)


def next_mistake_id(connection: Connection, player_id: str, after: Mistake) -> int | None:
    cheaper = tuple_(decisions.c.share, decisions.c.id) < (after.decision.share, after.id)
    query = _costly_ids(player_id, after.decision.setup.game.key, COSTLY).where(cheaper).limit(1)
    found: int | None = connection.scalar(query)
    return found


def round_count(connection: Connection, player_id: str, game: str) -> int:
    return connection.scalar(select(func.count()).where(_own(results, player_id, game))) or 0


def past_rounds(connection: Connection, player_id: str, game: str, most: int, skip: int = 0) -> list[PastRound]:
    """Newest first."""
    columns = results.c["setup", "round_token", "made_at", "start", "luck", "cost", "result"]
    query = (
        select(*columns).where(_own(results, player_id, game)).order_by(results.c.id.desc()).limit(most).offset(skip)
    )
    return [PastRound(Setup.from_key(row[0]), row[1], row[2], Ledger(*row[3:])) for row in connection.execute(query)]


def _own(table: Table, player_id: str, game: str) -> ColumnElement[bool]:
    return (table.c.player_id == player_id) & (table.c.game == game)


def _costly_ids(player_id: str, game: str, grades: Sequence[str]) -> Select[Any]:
    costly = _own(decisions, player_id, game) & decisions.c.grade.in_(grades)
    return select(decisions.c.id).where(costly).order_by(*_COSTLIEST_FIRST).correlate(None)


def _mistakes() -> Select[Any]:
    finished = (rounds.c.token == decisions.c.round_token) & rounds.c.finished
    columns = *DECISION, *decisions.c["id", "grade", "cost", "hinted", "step", "round_token"], rounds.c.token
    return select(*columns).outerjoin(rounds, finished).order_by(*_COSTLIEST_FIRST)


def _mistake(row: Row[Any]) -> Mistake:
    return Mistake(decision_of(row), *row[len(DECISION) :])
