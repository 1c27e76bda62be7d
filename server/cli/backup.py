"""The backup and restore commands."""

import itertools
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

import click
from sqlalchemy.exc import SQLAlchemyError

from server.runtime.settings import Settings
from server.storage import backup as backups
from server.storage.database import Database
from server.storage.migrate import migrate


@click.command()
@click.argument("file", default=".", type=click.Path(path_type=Path))
def backup(file: Path) -> None:
    """Save everything to FILE, even while a class plays.

    Given a folder, or nothing, it names the file by the date and time. It never overwrites.
    """
    settings = Settings.from_environment()
    with _database(settings, f"Could not back up to {file}") as database:
        file = _dated(file, "oddsmith") if file.is_dir() else file
        backups.back_up(database, file, settings.secret_key)
    click.echo(f"Saved {file}. It holds students' names and the secret key, so keep it private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Restore over existing records, after saving them to the data folder.")
def restore(file: Path, replace: bool) -> None:
    """Bring back a backup. Stop the server first."""
    settings = Settings.from_environment()
    with _database(settings, f"Could not restore {file}") as database, backups.opened_backup(file) as source:
        migrate(database)
        if backups.holds_records(database):
            if not replace:
                raise click.ClickException(
                    "The database already holds records, and has been left as it is. "
                    "Add --replace to restore over them, or restore into a new data folder or database."
                )
            kept = _dated(settings.make_data_dir(), "before-restore")
            backups.back_up(database, kept, settings.secret_key)
            click.echo(f"Saved the present records to {kept}.")
        key = backups.restore(source, database)
    click.echo(f"Restored {file}. Start the server, or restart it if it is running.")
    if settings.secret_key not in ("", key):
        click.echo("ODDSMITH_SECRET_KEY is not this backup's key. Unset it, or cookies and private links will fail.")


@contextmanager
def _database(settings: Settings, failure: str) -> Iterator[Database]:
    try:
        with closing(Database(settings)) as database:
            yield database
    except OSError as error:
        raise click.ClickException(f"{failure}: {error.strerror}. Choose a folder that you can write to.") from error
    except SQLAlchemyError as error:
        raise click.ClickException(f"{failure}: {getattr(error, 'orig', error)}. Nothing was changed.") from error


def _dated(folder: Path, stem: str) -> Path:
    name = f"{stem}-{datetime.now():%Y-%m-%d-%H%M%S}"
    paths = (folder / f"{name}{f'-{number}' if number else ''}.sqlite3" for number in itertools.count())
    return next(path for path in paths if not path.exists())
