"""A damaged, foreign or newer database gets a clear message, and is left byte for byte as it was."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from server.runtime.settings import StartupError
from server.storage import damage
from tests.support.server import ROOT, environment, free_port

PAGE = 4096
NEWER = "UPDATE alembic_version SET version_num = '9999'"


@pytest.fixture
def file(visitor, database):
    for _ in range(3):
        visitor.reach_decision("/play/booth")
        visitor.move()
    database.close()
    return Path(database.url.database)


def run_sql(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


def overwrite(file, start, length=PAGE):
    with file.open("r+b") as opened:
        opened.seek(start)
        opened.write(b"\xa5" * length)


def spoil_root_of(file, name):
    with closing(sqlite3.connect(file)) as connection:
        (root,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name]).fetchone()
    overwrite(file, (root - 1) * PAGE)


def cut(file, size):
    file.write_bytes(file.read_bytes()[:size])


def other_programs(file, script):
    file.unlink()
    run_sql(file, script)


def killed_after(file, statement):
    """The change is in the log alone."""
    with closing(sqlite3.connect(shutil.copy(file, file.with_name("live")))) as connection:
        connection.executescript(statement)
        shutil.copy(file.with_name("live-wal"), f"{file}-wal")


FAULTS = {
    "bad header": ("is damaged", lambda file: overwrite(file, 0, 16)),
    "bad schema": ("is damaged", lambda file: overwrite(file, 100, 2000)),
    "bad table": ("is damaged", lambda file: spoil_root_of(file, "decisions")),
    "cut to one byte": ("is damaged", lambda file: cut(file, 1)),
    "cut within a page": ("is damaged", lambda file: cut(file, -100)),
    "cut between pages": ("is damaged", lambda file: cut(file, -3 * PAGE)),
    "only the log is left": ("is damaged", lambda file: (killed_after(file, "DELETE FROM scores"), cut(file, 0))),
    "a table is gone": ("is damaged", lambda file: run_sql(file, "DROP TABLE scores")),
    "the version is gone": ("is damaged", lambda file: run_sql(file, "DELETE FROM alembic_version")),
    "not a database": ("is damaged", lambda file: file.write_text("name,score\n" * 512)),
    "foreign": ("another program", lambda file: other_programs(file, "CREATE TABLE songs (title)")),
    "foreign, with Alembic": (
        "another program",
        lambda file: other_programs(file, "CREATE TABLE alembic_version AS SELECT '0001' AS version_num"),
    ),
    "newer": ("newer Oddsmith", lambda file: run_sql(file, NEWER)),
    "newer, and killed": ("newer Oddsmith", lambda file: killed_after(file, NEWER)),
}


def contents(file):
    log = Path(f"{file}-wal")
    return file.read_bytes(), log.read_bytes() if log.exists() else b""


@pytest.mark.parametrize("fault", FAULTS)
def test_it_is_refused_at_start_and_left_untouched_whatever_its_size(file, start_app, monkeypatch, fault):
    words, spoil = FAULTS[fault]
    spoil(file)
    before = contents(file)
    for checked_whole_up_to in (damage.CHECKED_WHOLE_UP_TO, 0):
        monkeypatch.setattr(damage, "CHECKED_WHOLE_UP_TO", checked_whole_up_to)
        with pytest.raises(StartupError, match=words) as refusal:
            start_app()
        assert str(file) in str(refusal.value)
        assert contents(file) == before


def test_the_command_prints_the_message_alone(file):
    overwrite(file, 0, 16)
    command = [sys.executable, ROOT / "app.py", "--no-browser", "--port", str(free_port())]
    result = subprocess.run(command, env=environment(file.parent), capture_output=True, text=True, timeout=60)
    assert (result.returncode, len(result.stderr.splitlines()), "Restore a backup" in result.stderr) == (1, 1, True)


def test_damage_that_a_large_file_hides_at_start_gets_a_clear_page(file, visitor, start_app, monkeypatch):
    spoil_root_of(file, "decisions_by_grade")
    with pytest.raises(StartupError, match="is damaged"):
        start_app()
    monkeypatch.setattr(damage, "CHECKED_WHOLE_UP_TO", 0)
    visitor.move_to(start_app())
    visitor.reach_decision("/play/booth")
    for page in (visitor.move(), visitor.get("/review/booth")):
        assert (page.status, "The database is damaged" in page.text) == (503, True)


def test_a_garbled_record_gets_a_clear_page(file, visitor):
    run_sql(file, "UPDATE rounds SET record = substr(record, 2)")
    assert "The database is damaged" in visitor.get("/play/booth").text


@pytest.mark.slow
def test_an_empty_file_is_a_new_database(file, visitor, start_app):
    cut(file, 0)
    visitor.move_to(start_app())
    assert "Nothing here yet" in visitor.get("/progress").text


@pytest.mark.parametrize("words", ["newer Oddsmith", "another program"])
def test_postgresql_is_refused_likewise(start_app, settings, postgres, postgres_url, words):
    settings = replace(settings, database_url=postgres_url)
    if words == "newer Oddsmith":
        start_app(settings)
    postgres.execute(NEWER if words == "newer Oddsmith" else "CREATE TABLE songs (title text)", postgres_url)
    listing = "SELECT relname FROM pg_class ORDER BY 1"
    before = postgres.execute(listing, postgres_url)
    with pytest.raises(StartupError, match=words):
        start_app(settings)
    assert postgres.execute(listing, postgres_url) == before
