"""The tables as they are today. Any change needs a migration, and a test compares the two."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, MetaData, String, Table, Text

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
scores = Table(
    "scores",
    metadata,
    Column("player_id", String, primary_key=True),
    Column("game", String, primary_key=True),
    Column("decisions", Integer, nullable=False),
    Column("weight", Double, nullable=False),
    Column("earned", Double, nullable=False),
    Column("weight_squared", Double, nullable=False),
)

notes = Table(
    "notes",
    metadata,
    Column("player_id", String, primary_key=True),
    Column("name", String, primary_key=True),
    Column("value", Text, nullable=False),
)
