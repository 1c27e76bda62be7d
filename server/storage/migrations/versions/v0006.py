"""A class that lasts: its name, roster, homework and plans."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, String, Text, false, func, insert, select, true
from sqlalchemy.sql import column, table

from server.storage.columns import required

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    _add_plans()
    _add_rosters()
    _move_devices()
    _add_homework()
    _name_and_list_classes()
    _add_questions()
    _add_signals()
    op.create_table("erasures", Column("id", String, primary_key=True))


def _add_signals() -> None:
    op.create_table("signals", Column("subject", String, primary_key=True), *required(BigInteger, "stamp"))
    op.create_index("signals_by_stamp", "signals", ["stamp"])


def _add_questions() -> None:
    op.add_column("activities", Column("hands", Text, nullable=False, server_default="{}"))
    op.add_column("places", Column("first_round", Integer, nullable=False, server_default="1"))
    op.create_table(
        "replies",
        Column("activity_id", String, primary_key=True),
        Column("student_id", String, primary_key=True),
        Column("ballot", Integer, primary_key=True),
        *required(Text, "text"),
        *required(Double, "sent_at approved_at"),
    )


def _name_and_list_classes() -> None:
    op.add_column("rooms", Column("name", String, nullable=False, server_default=""))
    op.add_column("rooms", Column("rehearsal", Boolean, nullable=False, server_default=false()))
    op.add_column("rooms", Column("language", String, nullable=False, server_default=""))
    op.add_column("rooms", Column("currency", String, nullable=False, server_default="$"))
    op.create_table(
        "teacher_devices",
        Column("device", String, primary_key=True),
        Column("key", String, nullable=False),
        Column("founder", String, nullable=False),
    )
    op.create_index("teacher_devices_by_key", "teacher_devices", ["key"], unique=True)
    op.create_index("teacher_devices_by_founder", "teacher_devices", ["founder"])


def _add_plans() -> None:
    op.create_table(
        "plans",
        Column("id", String, primary_key=True),
        *required(String, "device title"),
        *required(Text, "draft"),
        *required(Boolean, "removed"),
        *required(Double, "used_at"),
    )
    op.create_index("plans_by_device", "plans", ["device"])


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


def _add_rosters() -> None:
    op.add_column("students", Column("joined", Boolean, nullable=False, server_default=true()))
    op.add_column("students", Column("enrolled_at", Double, nullable=False, server_default="0"))
    for name in ("card_code", "school_id", "layout"):
        op.add_column("students", Column(name, String, nullable=False, server_default=""))
    op.add_column("students", Column("identity_json", Text, nullable=False, server_default="{}"))
    for name in ("pretend", "extra_time"):
        op.add_column("students", Column(name, Boolean, nullable=False, server_default=false()))
    op.create_index("students_by_card_code", "students", ["card_code"])


def _move_devices() -> None:
    """A seat had one device. If it was set aside, the device was followed by a space and the student's id."""
    devices = op.create_table(
        "devices",
        Column("device", String, primary_key=True),
        Column("student_id", String, primary_key=True),
        Column("in_use", Boolean, nullable=False),
    )
    op.create_index("devices_by_student", "devices", ["student_id"])
    students = table("students", column("id", String), column("device", String))
    device = func.replace(students.c.device, " " + students.c.id, "")
    held = select(device, students.c.id, device == students.c.device)
    op.execute(insert(devices).from_select(["device", "student_id", "in_use"], held))
    op.drop_index("students_by_device", "students")
    with op.batch_alter_table("students") as batch:
        batch.drop_column("device")
