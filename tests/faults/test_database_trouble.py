"""A database that is locked, full, read-only or out of reach: "try again", nothing lost, and no restart needed."""

import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest
from sqlalchemy import event

from server.runtime.settings import StartupError
from server.storage import database as storage
from server.storage.classrooms import KEPT_DAYS
from server.web.spreadsheet import CUT_SHORT, csv_download
from tests.support.classroom import Teacher
from tests.support.records import all_records, changed_tables
from tests.support.web import Visitor


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(storage, "PATIENCE_SECONDS", 1)


@contextmanager
def locked(database):
    with closing(sqlite3.connect(database.url.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def opened_with(database, statement):
    def run(connection, _):
        connection.execute(statement)

    database.close()
    event.listen(database.engine, "connect", run)
    yield
    event.remove(database.engine, "connect", run)


def read_only(database):
    """As with a file's permissions, what was opened in the meantime stays read-only."""
    return opened_with(database, "PRAGMA query_only = ON")


@contextmanager
def full(database):
    """SQLite may not grow, and each write needs more pages than it has."""
    with database.write() as connection:
        connection.exec_driver_sql("CREATE TABLE ballast (weight)")
        for change in ("INSERT", "UPDATE"):
            connection.exec_driver_sql(
                f"CREATE TRIGGER on_{change} AFTER {change} ON rounds "
                "BEGIN INSERT INTO ballast VALUES (zeroblob(99999)); END"
            )
    with opened_with(database, "PRAGMA max_page_count = 1"):
        yield
    with database.read() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 100000")


def assert_moves_wait_for(app, trouble):
    database, teacher, solo = app.extensions["database"], Teacher(app).open_class(), Visitor(app)
    (student,) = teacher.enrol("Ann")
    teacher.start("play", "booth")
    forms = {solo: solo.reach_decision("/play/booth").form(), student: student.reach_decision(student.url).form()}
    before = all_records(database)
    with trouble(database):
        for (person, form), htmx in zip(forms.items(), (False, True), strict=True):
            page = person.submit(form, htmx, action="keep")
            assert (page.status, "Try again" in page.text, "Retry-After" in page.response.headers) == (503, True, True)
    for person, form in forms.items():
        assert len(person.submit(form, action="keep").grades) == 1
    after = all_records(database)
    assert len(after["decisions"]) == len(after["results"]) == 2
    assert changed_tables(before, after) == ["rounds", "results", "decisions", "scores"]


@pytest.mark.parametrize("trouble", [locked, full, read_only])
@pytest.mark.slow
def test_moves_wait_for_sqlite(app, trouble):
    assert_moves_wait_for(app, trouble)


@pytest.mark.parametrize("trouble", ["stopped", "crashed", "locked", "read_only"])
def test_moves_wait_for_postgresql(start_app, settings, postgres, postgres_url, trouble):
    name = postgres_url.rpartition("/")[2]

    def set_read_only(value):
        postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = {value}")
        postgres.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'")

    @contextmanager
    def troubled(database):
        if trouble == "locked":
            with database.write() as other:
                other.exec_driver_sql("LOCK TABLE decisions")
                yield
        elif trouble == "read_only":
            set_read_only("on")
            yield
            set_read_only("off")
        else:
            postgres.stop("fast" if trouble == "stopped" else "immediate")
            yield
            postgres.start()

    assert_moves_wait_for(start_app(replace(settings, database_url=postgres_url)), troubled)


def test_an_unreachable_database_is_named_at_start_without_its_password(start_app, settings, postgres, postgres_url):
    postgres.stop()
    with pytest.raises(StartupError, match=r"cannot be opened .* try again") as refusal:
        start_app(replace(settings, database_url=postgres_url))
    assert postgres_url.partition("@")[0].rpartition(":")[2] not in str(refusal.value)


@pytest.mark.slow
def test_a_locked_database_still_starts_and_reads_when_a_class_is_due_to_expire(app, database, start_app):
    Teacher(app).open_class()
    with database.write() as connection:
        connection.exec_driver_sql(f"UPDATE rooms SET used_at = used_at - {(KEPT_DAYS + 1) * 86_400}")
    with locked(database):
        assert Visitor(start_app()).get("/progress").status == 200


def test_a_download_that_loses_the_database_says_that_it_is_incomplete(app):
    def rows():
        yield from ([number] for number in range(20_000))
        raise sqlite3.OperationalError("disk I/O error")

    with app.test_request_context():
        assert csv_download("name", ["n"], rows()).get_data(as_text=True).endswith(f"\r\n{CUT_SHORT}\r\n")


def test_health_is_not_ok_while_the_database_can_only_be_read(database, visitor):
    with read_only(database):
        assert (visitor.get("/progress").status, visitor.get("/healthz").status) == (200, 503)
    assert visitor.get("/healthz").status == 200
