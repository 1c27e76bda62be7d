import os
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest
from click.testing import CliRunner
from sqlalchemy import Engine, event

from app import main
from server.runtime.settings import Settings
from server.storage import backup
from tests.support.classroom import Teacher
from tests.support.records import all_records
from tests.support.web import Visitor

pytestmark = pytest.mark.both_databases


def command(settings, *arguments):
    environment = {
        f"ODDSMITH_{name.upper()}": str(getattr(settings, name)) for name in ("data_dir", "database_url", "secret_key")
    }
    return CliRunner().invoke(main, list(map(str, arguments)), env=environment, catch_exceptions=False)


def refused(result, words):
    return result.exit_code == 1 and words in result.output


@pytest.fixture
def file(tmp_path):
    (tmp_path / "a #folder%20").mkdir()
    return tmp_path / "a #folder%20" / "saved.sqlite3"


@pytest.fixture
def elsewhere(tmp_path):
    return Settings(tmp_path / "elsewhere")


@pytest.fixture
def player(visitor):
    """With a finished round, and an open one."""
    visitor.reach_decision("/play/booth")
    visitor.finish_round()
    visitor.reach_decision("/play/booth")
    return visitor


@pytest.mark.parametrize("direction", ["from", "into"])
@pytest.mark.slow
def test_a_restore_brings_back_cookies_links_and_open_rounds(start_app, settings, elsewhere, file, direction):
    old, new = (settings, elsewhere) if direction == "from" else (elsewhere, settings)
    app = start_app(old)
    player, teacher = Visitor(app), Teacher(app).open_class()
    link = re.search(r"/progress/carry/[\w/-]+", player.get("/progress").html)[0]
    (student,) = teacher.enrol("Zoë")
    teacher.start("play", "booth")
    for person, url in ((player, "/play/booth"), (student, student.url)):
        person.reach_decision(url)
        person.finish_round()
        person.reach_decision(url)

    assert command(old, "backup", file).exit_code == 0
    assert command(new, "restore", file).exit_code == 0
    restored = start_app(new)
    assert all_records(restored.extensions["database"]) == all_records(app.extensions["database"])
    for person in (player, student, teacher):
        person.move_to(restored)
    assert [len(person.move().grades) for person in (player, student)] == [1, 1]
    assert [row["student"] for row in teacher.export()] == ["Zoë", "Zoë"]
    phone = Visitor(restored)
    phone.get(link)
    phone.submit()
    assert phone.player_id == player.player_id


@pytest.mark.slow
def test_a_backup_is_one_instant_and_holds_up_no_move(start_app, app, database, settings, elsewhere, file, monkeypatch):
    teacher = Teacher(app).open_class()
    students = teacher.enrol("Ann", "Ben")
    teacher.start("play", "booth", rounds="50")
    before, insert, statuses = all_records(database), backup.insert, []

    def play(student):
        student.reach_decision(student.url)
        return student.finish_round().status

    def let_the_class_play():
        if len(statuses) < 10:
            with ThreadPoolExecutor(2) as pool:
                statuses.extend(pool.map(play, students))

    def insert_while_the_class_plays(table):
        let_the_class_play()
        return insert(table)

    def copy_while_the_class_plays(_, cursor, statement, *__):
        """SQLite copies in one statement."""
        if statement.startswith("VACUUM INTO"):
            cursor.connection.set_progress_handler(let_the_class_play, 50)

    event.listen(Engine, "before_cursor_execute", copy_while_the_class_plays)

    with monkeypatch.context() as patch:
        patch.setattr(backup, "insert", insert_while_the_class_plays)
        assert command(settings, "backup", file).exit_code == 0
    event.remove(Engine, "before_cursor_execute", copy_while_the_class_plays)
    assert set(statuses) == {200}
    assert len(teacher.export()) == len(statuses)
    command(elsewhere, "restore", file)
    assert all_records(start_app(elsewhere).extensions["database"]) == before


def test_a_backup_is_one_private_file_and_never_overwrites(player, settings, file):
    assert command(settings, "backup", file.parent).exit_code == 0
    (saved,) = file.parent.iterdir()
    assert os.name == "nt" or saved.stat().st_mode & 0o777 == 0o600
    file.write_text("my marks")
    assert refused(command(settings, "backup", file), "already exists")
    assert file.read_text() == "my marks"
    assert refused(command(settings, "backup", file.parent / "no" / "such"), "Choose a folder")
    assert set(file.parent.iterdir()) == {saved, file}


def test_the_wrong_settings_give_no_empty_backup(settings, file):
    assert refused(command(settings, "backup", file), "nothing to back up")
    assert list(file.parent.iterdir()) == []


def test_a_configured_key_travels_with_the_backup(start_app, settings, elsewhere, file):
    keyed = replace(settings, secret_key="a key of our own choosing")
    start_app(keyed)
    command(keyed, "backup", file)
    assert "not this backup's key" in command(replace(elsewhere, secret_key="x" * 16), "restore", file).output
    assert start_app(elsewhere).secret_key == keyed.secret_key


@pytest.mark.slow
def test_restoring_over_records_must_be_asked_for_and_can_be_undone(player, database, settings, file):
    command(settings, "backup", file)
    earlier = all_records(database)
    player.finish_round()
    later = all_records(database)
    assert refused(command(settings, "restore", file), "--replace")
    assert all_records(database) == later != earlier
    assert command(settings, "restore", file, "--replace").exit_code == 0
    assert all_records(database) == earlier
    (kept,) = settings.data_dir.glob("before-restore-*")
    assert command(settings, "restore", kept, "--replace").exit_code == 0
    assert all_records(database) == later


def test_an_unfit_file_restores_nothing(player, database, settings, file):
    command(settings, "backup", file)
    whole, before = file.read_bytes(), all_records(database)
    with closing(sqlite3.connect(file)) as saved, saved:
        saved.execute("UPDATE alembic_version SET version_num = '9999'")
    assert refused(command(settings, "restore", file, "--replace"), "newer Oddsmith")
    for content in (b"", b"name,mark\n" * 100, whole[: len(whole) // 2]):
        file.write_bytes(content)
        assert refused(command(settings, "restore", file, "--replace"), "is damaged")
    assert all_records(database) == before
