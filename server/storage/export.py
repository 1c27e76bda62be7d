"""Decisions as rows for a spreadsheet."""

import json
import time
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import bindparam, select

from engine.core.setup import Setup
from server.storage.database import Database
from server.storage.prepared import Prepared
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
BATCH = 500

_IN_ROUNDS = Prepared(
    select(decisions.c.player_id, rounds.c.number, *decisions.c["step", "made_at", "setup", "source", "position"])
    .add_columns(*decisions.c["action", "best", "grade", "cost", "hinted", "weight", "credit"])
    .outerjoin_from(decisions, rounds, rounds.c.token == decisions.c.round_token)
    .where(decisions.c.owner == bindparam("owner"), decisions.c.id.between(bindparam("first"), bindparam("last")))
    .order_by(decisions.c.id)
)


class Occasion(NamedTuple):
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
    for start in range(0, len(ids), BATCH):
        batch = ids[start : start + BATCH]
        with database.read() as connection:
            rows = _IN_ROUNDS.run(connection, {"owner": owner, "first": batch[0], "last": batch[-1]}).fetchall()
        for player_id, number, step, made_at, setup, source, position, *verdict in rows:
            cells = _utc(int(made_at)), *_table(setup), source, _position(position), *verdict
            yield Occasion(player_id, number, step), cells


@lru_cache(maxsize=16)
def _utc(second: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(second))


@lru_cache(maxsize=64)
def _table(setup_key: str) -> tuple[object, ...]:
    setup = Setup.from_key(setup_key)
    return setup.game.key, _pairs(setup.game.rules), setup.opponents, setup.seat + 1


@lru_cache(maxsize=1024)
def _position(stored: str) -> str:
    return _pairs(json.loads(stored))


def _pairs(values: dict[str, object]) -> str:
    return " ".join(f"{name}={value}" for name, value in values.items())
