"""Decisions as rows for a spreadsheet."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime

from sqlalchemy import select

from engine.setup import Setup
from server.storage.database import Database
from server.storage.schema import decisions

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


def decision_rows(database: Database, owner: str) -> Iterator[tuple[str, tuple[object, ...]]]:
    """Each decision's player and its cells. No connection is held between batches, however slow the download."""
    with database.read() as connection:
        ids = connection.scalars(
            select(decisions.c.id).where(decisions.c.owner == owner).order_by(decisions.c.id)
        ).all()
    for start in range(0, len(ids), BATCH):
        batch = select(decisions).where(decisions.c.id.in_(ids[start : start + BATCH])).order_by(decisions.c.id)
        with database.read() as connection:
            rows = connection.execute(batch).all()
        for row in rows:
            setup = Setup.from_key(row.setup)
            when = datetime.fromtimestamp(row.made_at, UTC).strftime("%Y-%m-%d %H:%M:%S")
            table = row.game, _pairs(setup.game.rules), setup.opponents, setup.seat + 1, row.source
            choice = _pairs(json.loads(row.position)), row.action, row.best
            yield row.player_id, (when, *table, *choice, row.grade, row.cost, row.hinted, row.weight, row.credit)


def _pairs(values: dict[str, object]) -> str:
    return " ".join(f"{name}={value}" for name, value in values.items())
