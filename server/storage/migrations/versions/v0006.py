"""A class that lasts: its name, roster, homework and plans."""

from alembic import op
from sqlalchemy import Boolean, Column, String, false

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    _name_and_list_classes()


def _name_and_list_classes() -> None:
    op.add_column("rooms", Column("name", String, nullable=False, server_default=""))
    op.add_column("rooms", Column("rehearsal", Boolean, nullable=False, server_default=false()))
    op.create_table(
        "teacher_devices",
        Column("device", String, primary_key=True),
        Column("key", String, nullable=False),
        Column("founder", String, nullable=False),
    )
    op.create_index("teacher_devices_by_key", "teacher_devices", ["key"], unique=True)
    op.create_index("teacher_devices_by_founder", "teacher_devices", ["founder"])
