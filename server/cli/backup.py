"""The backup and restore commands."""

import itertools
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

import click
from sqlalchemy.exc import SQLAlchemyError

from engine.core.messages import say
from server.cli.output import echo
from server.runtime.settings import Settings
from server.storage import backup as backups
from server.storage.database import Database
from server.storage.migrate import migrate


@click.command(
    help=say(
        "Save everything to FILE, even while a class plays.\n\n"
        "Given a folder, or nothing, it names the file by the date and time. It never overwrites."
    )
)
@click.argument("file", default=".", type=click.Path(path_type=Path))
def backup(file: Path) -> None:
    settings = Settings.from_environment()
    with _database(settings, say("Could not back up to {file}", file=file)) as database:
        file = _dated(file, "oddsmith") if file.is_dir() else file
        backups.back_up(database, file, settings.secret_key)
    echo(say("Saved {file}. It holds students' names and the secret key, so keep it private.", file=file))


@click.command(help=say("Bring back a backup. Stop the server first."))
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--replace", is_flag=True, help=say("Restore over existing records, after saving them to the data folder.")
)
def restore(file: Path, replace: bool) -> None:
    settings = Settings.from_environment()
    with (
        _database(settings, say("Could not restore {file}", file=file)) as database,
        backups.opened_backup(file) as source,
    ):
        migrate(database)
        if backups.holds_records(database):
            if not replace:
                raise click.ClickException(
                    say(
                        "The database already holds records, and has been left as it is. "
                        "Add --replace to restore over them, or restore into a new data folder or database."
                    )
                )
            kept = _dated(settings.make_data_dir(), "before-restore")
            backups.back_up(database, kept, settings.secret_key)
            echo(say("Saved the present records to {file}.", file=kept))
        key = backups.restore(source, database)
    echo(say("Restored {file}. Start the server, or restart it if it is running.", file=file))
    if settings.secret_key not in ("", key):
        echo(say("ODDSMITH_SECRET_KEY is not this backup's key. Unset it, or cookies and private links will fail."))


@contextmanager
def _database(settings: Settings, failure: str) -> Iterator[Database]:
    try:
        with closing(Database(settings)) as database:
            yield database
    except OSError as error:
        raise click.ClickException(
            say("{failure}: {cause}. Choose a folder that you can write to.", failure=failure, cause=error.strerror)
        ) from error
    except SQLAlchemyError as error:
        raise click.ClickException(
            say("{failure}: {cause}. Nothing was changed.", failure=failure, cause=getattr(error, "orig", error))
        ) from error


def _dated(folder: Path, stem: str) -> Path:
    name = f"{stem}-{datetime.now():%Y-%m-%d-%H%M%S}"
    paths = (folder / f"{name}{f'-{number}' if number else ''}.sqlite3" for number in itertools.count())
    return next(path for path in paths if not path.exists())
