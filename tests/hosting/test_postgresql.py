"""What only PostgreSQL has: locks that let unrelated moves run side by side."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.exc import DBAPIError

from server.runtime.settings import Settings
from server.storage import database as connections
from server.storage import postgresql
from server.storage.backup import back_up
from server.storage.database import Database
from server.storage.migrate import migrate
from server.storage.schema import metadata
from server.storage.students import Student, insert_students, seated_student, use_seat
from tests.support.classroom import Teacher
from tests.support.records import all_records
from tests.support.web import Visitor


@pytest.fixture
def settings(tmp_path, postgres_url):
    return Settings(tmp_path, postgres_url)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 0.2)


def test_the_migrations_build_the_schema(database):
    with database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_plan_made_for_an_empty_class_still_finds_a_seat_without_reading_the_rest(database):
    rows_read = "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = 'students'"
    hall = [Student(f"id {number}", "hall", number, "Ann", 0, 0) for number in range(500)]
    with database.write() as connection:
        for _ in range(20):
            assert seated_student(connection, "hall", "phone") is None
        insert_students(connection, hall)
        use_seat(connection, hall[-1], "phone")
        before = connection.exec_driver_sql(rows_read).scalar_one()
        assert seated_student(connection, "hall", "phone") == hall[-1]
        assert connection.exec_driver_sql(rows_read).scalar_one() - before == 1


def test_a_move_waits_for_its_own_lock_and_no_other(impatient, app, database):
    ann, ben = Visitor(app), Visitor(app)
    form = ann.reach_decision("/play/booth").form()
    ben.reach_decision("/play/booth")
    with database.write(ann.player_id):
        assert len(ben.move().grades) == 1
        assert ann.move().status == 503
    assert len(ann.submit(form, action="keep").grades) == 1


def test_students_move_together_but_never_across_the_teachers_change(impatient, app, database):
    teacher = Teacher(app).open_class()
    (ann,) = teacher.enrol("Ann")
    classroom_id = ann.url.rpartition("/")[2]
    teacher.start("play", "booth")
    ann.look()
    with database.write(shared=classroom_id):
        assert ann.submit().status == 200
        assert teacher.do("pause").status == 503
    with database.write(classroom_id):
        assert ann.move().status == 503
    assert teacher.export() == []


def test_a_server_that_freezes_in_mid_move_loses_its_lock(settings, visitor, monkeypatch):
    visitor.reach_decision("/play/booth")
    monkeypatch.setattr(connections, "FROZEN_SECONDS", 0.2)
    with closing(Database(settings)) as frozen, pytest.raises(DBAPIError), frozen.write(visitor.player_id):
        assert len(visitor.move().grades) == 1


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["fast", "immediate"])
def test_the_first_move_after_a_restart_goes_through(visitor, postgres, monkeypatch, mode):
    monkeypatch.setattr(postgresql, "TRUSTED_SECONDS", 3600)
    visitor.reach_decision("/play/booth")
    postgres.stop(mode)
    postgres.start()
    assert len(visitor.move().grades) == 1


@pytest.mark.parametrize(("default", "used"), [("off", "on"), ("remote_apply", "remote_apply")])
def test_a_commit_waits_for_the_disk_whatever_the_default(settings, postgres, default, used):
    postgres.execute(f"ALTER DATABASE {settings.database_url.rpartition('/')[2]} SET synchronous_commit = {default}")
    with closing(Database(settings)) as database, database.write() as connection:
        assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == used
        assert connection.connection.driver_connection.prepare_threshold is not None


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_through_pgbouncer(impatient, start_app, settings, postgres, pgbouncer, mode):
    postgres.execute(f"ALTER DATABASE {settings.database_url.rpartition('/')[2]} SET synchronous_commit = off")
    with pgbouncer(mode) as url:
        apps = [start_app(replace(settings, database_url=url)) for _ in range(2)]
        players = [Visitor(app) for app in apps]
        for player in players * 7:  # Often enough that the driver would prepare its statements.
            player.reach_decision("/play/booth")
            assert player.move().grades
        ann = players[0]
        ann.reach_decision("/play/booth")
        database = apps[1].extensions["database"]
        with database.write(ann.player_id) as connection:
            assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == "on"
            assert ann.move().status == 503
        with database.read() as connection:
            assert connection.exec_driver_sql("SHOW lock_timeout").scalar() == "0"
        back_up(database, settings.data_dir / "saved.sqlite3")


def test_a_read_holds_no_transaction_and_the_next_write_still_rolls_back(database, postgres):
    with database.read() as connection:
        connection.exec_driver_sql("SELECT * FROM site")
        assert postgres.execute("SELECT 1 FROM pg_stat_activity WHERE state = 'idle in transaction'") == []
    with suppress(InterruptedError), database.write() as connection:
        connection.exec_driver_sql("DELETE FROM site")
        raise InterruptedError
    assert len(all_records(database)["site"]) == 1


def test_a_server_outwaits_anothers_long_migration(impatient, settings, postgres):
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND now() - waitstart > interval '0.5 s'"
    with closing(Database(settings)) as database, ThreadPoolExecutor(1) as pool:
        with database.write("migrations"):
            second = pool.submit(migrate, database)
            while not (second.done() or postgres.execute(waiting)):
                time.sleep(0.05)
        assert second.exception() is None


def test_the_urls_own_options_are_kept_but_no_stricter_isolation(tmp_path, postgres, postgres_url):
    """Under a stricter level, a move would read what was there before it waited for its lock."""
    name = postgres_url.rpartition("/")[2]
    postgres.execute(f"ALTER DATABASE {name} SET default_transaction_isolation = 'repeatable read'")
    settings = Settings(tmp_path, f"{postgres_url}?options=-c%20work_mem%3D7MB")
    with closing(Database(settings)) as database, database.write() as connection:
        shown = [connection.exec_driver_sql(f"SHOW {one}").scalar() for one in ("transaction_isolation", "work_mem")]
    assert shown == ["read committed", "7MB"]


def test_a_busy_class_and_its_teacher_never_deadlock(app, postgres):
    teacher = Teacher(app).open_class()
    students = teacher.enrol(*"ABCDEF")
    teacher.start("tables", "pot", rounds="50")
    statuses = Counter()

    def play(student):
        for _ in range(20):
            statuses[student.look().status] += 1
            if student.page.forms and student.page.form().buttons:
                statuses[student.move().status] += 1

    with ThreadPoolExecutor(len(students)) as pool:
        playing = [pool.submit(play, student) for student in students]
        while not all(future.done() for future in playing):
            pages = teacher.do("pause"), teacher.do("resume"), teacher.enrol("Late")[0].page
            statuses.update(page.status for page in pages)
        for future in playing:
            future.result()
    assert set(statuses) == {200}
    assert "deadlock" not in postgres.log.read_text()
