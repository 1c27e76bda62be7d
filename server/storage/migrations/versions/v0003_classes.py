"""Classes, their students and their activities."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, Integer, String, Text

from server.storage.columns import required

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "rooms",
        Column("id", String, primary_key=True),
        *required(String, "code key device activity_id address plan slide"),
        *required(Integer, "plan_step"),
        *required(Boolean, "locked ended hide_names leaderboard"),
        *required(Double, "opened_at used_at"),
    )
    op.create_index("rooms_by_code", "rooms", ["code"], unique=True)
    op.create_index("rooms_by_key", "rooms", ["key"], unique=True)
    op.create_index("rooms_by_device", "rooms", ["device"])
    op.create_table(
        "students",
        Column("id", String, primary_key=True),
        *required(String, "room_id device name seat_code"),
        *required(Integer, "number"),
        *required(Boolean, "removed"),
        *required(Double, "seen_at acted_at"),
    )
    op.create_index("students_by_room", "students", ["room_id", "number"], unique=True)
    op.create_index("students_by_device", "students", ["device", "room_id"], unique=True)
    op.create_index("students_by_seat_code", "students", ["seat_code"])
    op.create_table(
        "activities",
        Column("id", String, primary_key=True),
        *required(String, "room_id kind setup phase"),
        *required(Integer, "number ballot"),
        *required(Text, "options outcome"),
        *required(Boolean, "answered"),
        *required(Double, "opened_at"),
    )
    op.create_index("activities_by_room", "activities", ["room_id", "number"], unique=True)
    op.create_table(
        "places",
        Column("activity_id", String, primary_key=True),
        Column("student_id", String, primary_key=True),
        *required(String, "table_key"),
        *required(Integer, "seat round"),
        *required(Boolean, "covered"),
    )
    op.create_index("places_by_table", "places", ["table_key", "seat"], unique=True)
