"""A class that lasts: its name, roster, homework and plans."""

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    pass
