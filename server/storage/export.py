"""Decisions as rows for a spreadsheet."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import select

from engine.core.setup import Setup
from server.storage.database import Database
from server.storage.schema import decisions, rounds

HEADER = (
    "time_utc",
    "game",
    "rules",
    "opponents",
    "seat",
    "source",
    "position",
    "action",
    "best",
    "grade",
    "cost",
    "hinted",
    "weight",
    "credit",
)
BATCH = 2000


@dataclass(frozen=True)
class Occasion:
    """Who made a decision, and in which round. A vote has no round, and its `step` is its ballot."""

    player_id: str
    round: int | None
    step: int


def decision_rows(database: Database, owner: str) -> Iterator[tuple[Occasion, tuple[object, ...]]]:
    """Each decision's occasion and its cells. No connection is held between batches, however slow the download."""
    with database.read() as connection:
        ids = connection.scalars(
            select(decisions.c.id).where(decisions.c.owner == owner).order_by(decisions.c.id)
        ).all()
    in_rounds = select(decisions, rounds.c.number).outerjoin(rounds, rounds.c.token == decisions.c.round_token)
    for start in range(0, len(ids), BATCH):
        batch = in_rounds.where(decisions.c.id.in_(ids[start : start + BATCH])).order_by(decisions.c.id)
        with database.read() as connection:
            rows = connection.execute(batch).all()
        for row in rows:
            setup = Setup.from_key(row.setup)
            when = datetime.fromtimestamp(row.made_at, UTC).strftime("%Y-%m-%d %H:%M:%S")
            table = row.game, _pairs(setup.game.rules), setup.opponents, setup.seat + 1, row.source
            choice = _pairs(json.loads(row.position)), row.action, row.best
            verdict = row.grade, row.cost, row.hinted, row.weight, row.credit
            yield Occasion(row.player_id, row.number, row.step), (when, *table, *choice, *verdict)


def _pairs(values: dict[str, object]) -> str:
    return " ".join(f"{name}={value}" for name, value in values.items())
