"""The tables as they are today. Any change needs a migration, and a test compares the two."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, MetaData, String, Table, Text, false, true

from server.storage.columns import required

metadata = MetaData()
SERIAL = BigInteger().with_variant(Integer, "sqlite")

# A table is a run of rounds with the same people and setup. Times are seconds since 1970.
rounds = Table(
    "rounds",
    metadata,
    Column("id", SERIAL, primary_key=True),
    Column("token", String, nullable=False),
    Column("table_key", String, nullable=False),
    Column("number", Integer, nullable=False),
    Column("owner", String, nullable=False),
    Column("setup", String, nullable=False),
    Column("seed", String, nullable=False),
    Column("sealed", Boolean, nullable=False),
    Column("record", Text, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("moved_at", Double, nullable=False),
    Index("rounds_by_token", "token", unique=True),
    Index("rounds_by_table", "table_key", "number", unique=True),
    Index("rounds_by_owner", "owner"),
)

# One row for each person in a finished round: their ledger.
results = Table(
    "results",
    metadata,
    Column("id", SERIAL, primary_key=True),
    Column("player_id", String, nullable=False),
    Column("game", String, nullable=False),
    Column("owner", String, nullable=False),
    Column("setup", String, nullable=False),
    Column("round_token", String, nullable=False),
    Column("start", Double, nullable=False),
    Column("luck", Double, nullable=False),
    Column("cost", Double, nullable=False),
    Column("result", Double, nullable=False),
    Column("made_at", Double, nullable=False),
    Index("results_by_player", "player_id", "game", "id"),
    Index("results_by_owner", "owner"),
)

# One row for each graded decision. `weight` is 0 for one that is hinted or forced, and `share` is cost / payoff range.
decisions = Table(
    "decisions",
    metadata,
    Column("id", SERIAL, primary_key=True),
    Column("player_id", String, nullable=False),
    Column("game", String, nullable=False),
    Column("owner", String, nullable=False),
    Column("source", String, nullable=False),
    Column("setup", String, nullable=False),
    Column("round_token", String),
    Column("step", Integer, nullable=False),
    Column("position", String, nullable=False),
    Column("action", String, nullable=False),
    Column("best", String, nullable=False),
    Column("grade", String, nullable=False),
    Column("cost", Double, nullable=False),
    Column("share", Double, nullable=False),
    Column("weight", Double, nullable=False),
    Column("credit", Double, nullable=False),
    Column("hinted", Boolean, nullable=False),
    Column("made_at", Double, nullable=False),
    Index("decisions_by_player", "player_id", "game", "id"),
    Index("decisions_by_grade", "player_id", "game", "grade", "share"),
    Index("decisions_by_owner", "owner"),
)

# Running sums of `decisions`, so that a move never has to add them up.
# A score `is_old` if it dates from when the coach told everyone the rule at once.
scores = Table(
    "scores",
    metadata,
    Column("player_id", String, primary_key=True),
    Column("game", String, primary_key=True),
    Column("decisions", Integer, nullable=False),
    Column("weight", Double, nullable=False),
    Column("earned", Double, nullable=False),
    Column("weight_squared", Double, nullable=False),
    Column("is_old", Boolean, nullable=False, server_default=false()),
)

notes = Table(
    "notes",
    metadata,
    Column("player_id", String, primary_key=True),
    Column("name", String, primary_key=True),
    Column("value", Text, nullable=False),
    Column("written_at", Double, nullable=False, server_default="0"),
    Index("notes_by_name", "name"),
)

# Keys that no longer lead to the record of the same id. An empty `player_id` marks one that leads nowhere.
forwards = Table(
    "forwards",
    metadata,
    Column("digest", String, primary_key=True),
    Column("player_id", String, nullable=False),
    Index("forwards_by_player", "player_id"),
)

# A class, or with a `friends_setup` a table of friends.
# `id` is public, and `key` is the teacher's secret. Text that is not set is empty, never null.
rooms = Table(
    "rooms",
    metadata,
    Column("id", String, primary_key=True),
    *required(String, "code key device activity_id address plan slide"),
    Column("friends_setup", String, nullable=False, server_default=""),
    Column("name", String, nullable=False, server_default=""),
    Column("rehearsal", Boolean, nullable=False, server_default=false()),
    Column("language", String, nullable=False, server_default=""),
    Column("currency", String, nullable=False, server_default="$"),
    *required(Integer, "plan_step"),
    *required(Boolean, "locked ended hide_names leaderboard"),
    *required(Double, "opened_at used_at"),
    Index("rooms_by_code", "code", unique=True),
    Index("rooms_by_key", "key", unique=True),
    Index("rooms_by_device", "device"),
)

# Browsers with the same `founder` share one list of classes. The `key` of any of them is a private link to it.
teacher_devices = Table(
    "teacher_devices",
    metadata,
    Column("device", String, primary_key=True),
    *required(String, "key founder"),
    Index("teacher_devices_by_key", "key", unique=True),
    Index("teacher_devices_by_founder", "founder"),
)

students = Table(
    "students",
    metadata,
    Column("id", String, primary_key=True),
    *required(String, "room_id name seat_code"),
    *required(Integer, "number"),
    *required(Boolean, "removed"),
    *required(Double, "seen_at acted_at"),
    Column("joined", Boolean, nullable=False, server_default=true()),
    Column("enrolled_at", Double, nullable=False, server_default="0"),
    *(Column(name, String, nullable=False, server_default="") for name in ("card_code", "school_id", "layout")),
    Column("identity_json", Text, nullable=False, server_default="{}"),
    *(Column(name, Boolean, nullable=False, server_default=false()) for name in ("pretend", "extra_time")),
    Index("students_by_room", "room_id", "number", unique=True),
    Index("students_by_seat_code", "seat_code"),
    Index("students_by_card_code", "card_code"),
)

# The browsers that hold each seat. A shared browser has one seat of a class in use, and the others set aside.
devices = Table(
    "devices",
    metadata,
    Column("device", String, primary_key=True),
    Column("student_id", String, primary_key=True),
    *required(Boolean, "in_use"),
    Index("devices_by_student", "student_id"),
)

# An activity owns the rounds, results and decisions that are made in it.
activities = Table(
    "activities",
    metadata,
    Column("id", String, primary_key=True),
    *required(String, "room_id kind setup phase"),
    *required(Integer, "number ballot"),
    *required(Text, "options outcome"),
    Column("enrolled", Text, nullable=False, server_default="null"),
    Column("hands", Text, nullable=False, server_default="{}"),
    *required(Boolean, "answered"),
    *required(Double, "opened_at"),
    Index("activities_by_room", "room_id", "number", unique=True),
)

# Who sits where, when students face each other.
places = Table(
    "places",
    metadata,
    Column("activity_id", String, primary_key=True),
    Column("student_id", String, primary_key=True),
    *required(String, "table_key"),
    *required(Integer, "seat round"),
    *required(Boolean, "covered"),
    Column("first_round", Integer, nullable=False, server_default="1"),
    Index("places_by_table", "table_key", "seat", unique=True),
)

# Answers to a teacher's own question. `approved_at` is 0 unless the teacher has let this very text be projected.
replies = Table(
    "replies",
    metadata,
    Column("activity_id", String, primary_key=True),
    Column("student_id", String, primary_key=True),
    Column("ballot", Integer, primary_key=True),
    *required(Text, "text"),
    *required(Double, "sent_at approved_at"),
)

# Homework. `content` is the JSON of what is set.
tasks = Table(
    "tasks",
    metadata,
    Column("id", String, primary_key=True),
    *required(String, "room_id kind title setup zone marking makes_up"),
    *required(Text, "content"),
    *required(Integer, "number length scored"),
    *required(Double, "opens_at due_at"),
    *required(Boolean, "held"),
    Index("tasks_by_room", "room_id", "number", unique=True),
)

# A student's work on a task, summed up, so that a gradebook reads nothing else.
task_work = Table(
    "task_work",
    metadata,
    Column("task_id", String, primary_key=True),
    Column("student_id", String, primary_key=True),
    *required(Double, "begun_at finished_at reopened_until"),
    *required(Integer, "answered correct hints shown"),
    *required(Boolean, "excused"),
    *required(Text, "first_answers"),
    Index("task_work_by_student", "student_id"),
)

# A teacher's own lesson plan, for all their classes. A class's `plan` is its id, and `plan_step` a step's id in it.
plans = Table(
    "plans",
    metadata,
    Column("id", String, primary_key=True),
    *required(String, "device title"),
    *required(Text, "draft"),
    *required(Boolean, "removed"),
    *required(Double, "used_at"),
    Index("plans_by_device", "device"),
)

# When each subject of a live page last changed.
signals = Table(
    "signals",
    metadata,
    Column("subject", String, primary_key=True),
    *required(BigInteger, "stamp"),
    Index("signals_by_stamp", "stamp"),
)

# Deleted players, students, activities and tasks whose rows in other tables have yet to be erased.
erasures = Table("erasures", metadata, Column("id", String, primary_key=True))

# What every server on this database must agree on: the secret key, and when each chore of upkeep was last done.
site = Table(
    "site",
    metadata,
    Column("name", String, primary_key=True),
    Column("value", Text, nullable=False),
)
