"""Rounds, results, decisions and scores."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, String, Text

from server.storage.columns import required

revision = "0001"
down_revision = None


def _serial() -> Column[int]:
    return Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "rounds",
        _serial(),
        *required(String, "token table_key owner setup seed"),
        *required(Integer, "number"),
        *required(Boolean, "sealed finished"),
        *required(Double, "moved_at"),
        *required(Text, "record"),
    )
    op.create_index("rounds_by_token", "rounds", ["token"], unique=True)
    op.create_index("rounds_by_table", "rounds", ["table_key", "number"], unique=True)
    op.create_table(
        "results",
        _serial(),
        *required(String, "player_id game owner setup round_token"),
        *required(Double, "start luck cost result made_at"),
    )
    op.create_table(
        "decisions",
        _serial(),
        *required(String, "player_id game owner source setup position action best grade"),
        Column("round_token", String),
        *required(Integer, "step"),
        *required(Double, "cost share weight credit made_at"),
        *required(Boolean, "hinted"),
    )
    for table in ("results", "decisions"):
        op.create_index(f"{table}_by_player", table, ["player_id", "game", "id"])
    for table in ("rounds", "results", "decisions"):
        op.create_index(f"{table}_by_owner", table, ["owner"])
    op.create_table(
        "scores",
        Column("player_id", String, primary_key=True),
        Column("game", String, primary_key=True),
        *required(Integer, "decisions"),
        *required(Double, "weight earned weight_squared"),
    )
