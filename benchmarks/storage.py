"""How much SQLite's file grows for each form sent in play. Run as `python -m benchmarks.storage`."""

import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from flask import Flask

from app import Settings, create_app
from engine.games import GAMES
from server.storage.database import Database
from tests.support.running import Runner
from tests.support.web import Visitor

FORMS = 500


def free_play(app: Flask, game: str) -> Callable[[], object]:
    visitor = Visitor(app)
    visitor.get(f"/play/{game}")
    return visitor.move


def runs(app: Flask, game: str) -> Callable[[], object]:
    runner = Runner(app)
    runner.get(f"/run/{game}")
    return runner.step


def size_of(database: Database) -> int:
    """In bytes, with the indexes and with what is still in the log."""
    with database.read() as connection:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return connection.exec_driver_sql(query).scalar_one()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(Path(folder)))
        with closing(app.extensions["database"]) as database:
            for begin in (free_play, runs):
                for game in GAMES:
                    send_form = begin(app, game)
                    before = size_of(database)
                    for _ in range(FORMS):
                        send_form()
                    growth = (size_of(database) - before) / FORMS
                    print(f"{begin.__name__:10} {game:6} {growth:6,.0f} bytes a form", flush=True)


if __name__ == "__main__":
    main()
