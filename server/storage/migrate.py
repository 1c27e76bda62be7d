"""Brings the database up to date at start, and refuses one that it must not touch."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text
from sqlalchemy.exc import DBAPIError

from server.settings import StartupError
from server.storage.database import Database

MIGRATIONS = Path(__file__).parent / "migrations"
REVISIONS = sorted(path.name[1:5] for path in MIGRATIONS.glob("versions/v*.py"))
"""Read from the file names, so that an up-to-date database starts without loading Alembic."""


def migrate(database: Database) -> None:
    place = database.url.database if database.is_sqlite else database.url.render_as_string(hide_password=True)
    try:
        with database.read() as connection:
            revision = _revision(connection)
            if revision not in (None, *REVISIONS):
                raise StartupError(
                    f"The database {place} was made by a newer Oddsmith, and has been left as it is. "
                    "Update Oddsmith, or set ODDSMITH_DATA_DIR to another folder."
                )
            if database.is_sqlite:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        if revision != REVISIONS[-1]:
            with database.write("migrations") as connection:
                _upgrade(connection)
    except DBAPIError as error:
        raise StartupError(f"Cannot open the database {place}: {error.orig}. It has been left as it is.") from error


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def _upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
