"""A class that lasts: its name, roster, homework and plans."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, Integer, String, Text, false

from server.storage.columns import required

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    _add_homework()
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


def _add_homework() -> None:
    op.create_table(
        "tasks",
        Column("id", String, primary_key=True),
        *required(String, "room_id kind title setup zone marking makes_up"),
        *required(Text, "content"),
        *required(Integer, "number length scored"),
        *required(Double, "opens_at due_at"),
        *required(Boolean, "held"),
    )
    op.create_index("tasks_by_room", "tasks", ["room_id", "number"], unique=True)
    op.create_table(
        "task_work",
        Column("task_id", String, primary_key=True),
        Column("student_id", String, primary_key=True),
        *required(Double, "begun_at finished_at reopened_until"),
        *required(Integer, "answered correct hints shown"),
        *required(Boolean, "excused"),
        *required(Text, "first_answers"),
    )
    op.create_index("task_work_by_student", "task_work", ["student_id"])
