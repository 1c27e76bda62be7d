"""Notes about a player, and an index for listing mistakes."""

from alembic import op
from sqlalchemy import Column, String, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "notes",
        Column("player_id", String, primary_key=True),
        Column("name", String, primary_key=True),
        Column("value", Text, nullable=False),
    )
    op.create_index("decisions_by_grade", "decisions", ["player_id", "game", "grade", "share"])
