"""Rounds, results, decisions and scores."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, String, Text

revision = "0001"
down_revision = None


def _serial() -> Column[int]:
    return Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True)


def _required(kind: Any, names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names.split()]


def upgrade() -> None:
    op.create_table(
        "rounds",
        _serial(),
        *_required(String, "token table_key owner setup seed"),
        *_required(Integer, "number"),
        *_required(Boolean, "sealed finished"),
        *_required(Double, "moved_at"),
        *_required(Text, "record"),
    )
    op.create_index("rounds_by_token", "rounds", ["token"], unique=True)
    op.create_index("rounds_by_table", "rounds", ["table_key", "number"], unique=True)
    op.create_table(
        "results",
        _serial(),
        *_required(String, "player_id game owner setup round_token"),
        *_required(Double, "start luck cost result made_at"),
    )
    op.create_table(
        "decisions",
        _serial(),
        *_required(String, "player_id game owner source setup position action best grade"),
        Column("round_token", String),
        *_required(Integer, "step"),
        *_required(Double, "cost share weight credit made_at"),
        *_required(Boolean, "hinted"),
    )
    for table in ("results", "decisions"):
        op.create_index(f"{table}_by_player", table, ["player_id", "game", "id"])
    for table in ("rounds", "results", "decisions"):
        op.create_index(f"{table}_by_owner", table, ["owner"])
    op.create_table(
        "scores",
        Column("player_id", String, primary_key=True),
        Column("game", String, primary_key=True),
        *_required(Integer, "decisions"),
        *_required(Double, "weight earned weight_squared"),
    )
