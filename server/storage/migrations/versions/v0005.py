"""Where each cookie and private link leads, who was in the class for each activity, and which scores are old."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, String, Text, column, false, table

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("activities", Column("enrolled", Text, nullable=False, server_default="null"))
    op.create_table("forwards", Column("digest", String, primary_key=True), Column("player_id", String, nullable=False))
    op.create_index("forwards_by_player", "forwards", ["player_id"])
    op.add_column("scores", Column("is_old", Boolean, nullable=False, server_default=false()))
    op.execute(table("scores", column("is_old", Boolean)).update().values(is_old=True))
    op.add_column("notes", Column("written_at", Double, nullable=False, server_default="0"))
    op.add_column("rooms", Column("friends_setup", String, nullable=False, server_default=""))
    op.create_index("notes_by_name", "notes", ["name"])
