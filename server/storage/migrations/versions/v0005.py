"""Where each cookie and private link leads, and who was in the class for each activity."""

from alembic import op
from sqlalchemy import Column, String, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("activities", Column("enrolled", Text, nullable=False, server_default="null"))
    op.create_table("forwards", Column("digest", String, primary_key=True), Column("player_id", String, nullable=False))
    op.create_index("forwards_by_player", "forwards", ["player_id"])
