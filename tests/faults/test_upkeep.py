"""Daily backups, expiry, and erasing a little at a time."""

import os
import threading
import time
from contextlib import closing
from dataclasses import replace
from datetime import date
from itertools import pairwise

import pytest
from sqlalchemy import update

from server.storage import daily_backups, erasing
from server.storage.backup import opened_backup, restore
from server.storage.database import Database
from server.storage.migrate import migrate
from server.storage.owners import EMPTY_KEPT_DAYS
from server.storage.schema import rooms, rounds, signals
from server.storage.signals import signal
from server.upkeep import chores
from tests.support.classroom import Teacher
from tests.support.homework import set_homework, work_through
from tests.support.records import all_records
from tests.support.web import Visitor

DAY = 86_400


def filled_tables(database):
    return {name for name, rows in all_records(database).items() if rows}


def backups(settings):
    return sorted(path.name for path in (settings.data_dir / "backups").iterdir())


def leave_old(settings, name, days):
    path = settings.data_dir / "backups" / name
    path.parent.mkdir(exist_ok=True)
    path.mkdir() if name.startswith(".") else path.touch()
    os.utime(path, (time.time() - days * DAY,) * 2)


def test_the_daily_backup_restores_and_only_a_few_are_kept(app, database, settings, tmp_path):
    Teacher(app).open_class().enrol("Ann")
    for days in (1, 2, 3):
        leave_old(settings, f"daily-2001-01-0{9 - days}.sqlite3", days)
    leave_old(settings, ".oddsmith-cut-off", 1)
    leave_old(settings, "mine.sqlite3", 99)
    chores.do_what_is_due(database, settings)
    todays = f"daily-{date.today()}.sqlite3"
    assert backups(settings) == ["daily-2001-01-07.sqlite3", "daily-2001-01-08.sqlite3", todays, "mine.sqlite3"]
    with (
        closing(Database(replace(settings, data_dir=tmp_path / "other"))) as other,
        opened_backup(settings.data_dir / "backups" / todays) as source,
    ):
        migrate(other)
        restore(source, other)
        assert all_records(other) == all_records(database)


def test_without_room_no_backup_is_made_and_an_old_one_still_goes(app, database, settings, monkeypatch, caplog):
    Teacher(app).open_class()
    leave_old(settings, "daily-2001-01-01.sqlite3", 7.1)
    leave_old(settings, "daily-2001-01-02.sqlite3", 6.9)
    monkeypatch.setattr(daily_backups, "spare_bytes", lambda _: 1000)
    chores.do_what_is_due(database, settings)
    assert backups(settings) == ["daily-2001-01-02.sqlite3"]
    assert "too little disk space" in caplog.text


@pytest.mark.both_databases
def test_of_two_servers_one_does_a_chore_and_again_when_it_is_due(database, settings, start_app, monkeypatch):
    done = []
    monkeypatch.setattr(chores, "back_up_daily", lambda *given: done.append(given))
    servers = database, start_app().extensions["database"]
    now = time.time()
    for later, times in ((0, 1), (chores.OFTEN - 1, 1), (chores.OFTEN + 1, 2)):
        monkeypatch.setattr(time, "time", lambda later=later: now + later)
        for server in servers:
            chores.do_what_is_due(server, settings)
        assert len(done) == times


@pytest.mark.both_databases
def test_upkeep_deletes_what_has_expired_and_no_record_that_holds_anything(app, database, settings):
    Teacher(app).open_class().enrol("Ann")
    idle, mover, learner, newcomer = (Visitor(app) for _ in range(4))
    position = idle.reach_decision("/play/booth").text
    for player in (mover, learner):
        player.reach_decision("/play/booth")
    mover.reach_decision("/play/dice")
    mover.move()
    learner.get("/learn/booth")
    learner.submit(show="1")
    with database.write() as connection:
        signal(connection, "long ago")
        connection.execute(update(signals).values(stamp=1))
        connection.execute(update(rooms).values(used_at=0))
        connection.execute(update(rounds).values(moved_at=time.time() - (EMPTY_KEPT_DAYS + 1) * DAY))
    newcomer.reach_decision("/play/booth")
    chores.do_what_is_due(database, settings)
    left = all_records(database)
    assert sorted(row["owner"] for row in left["rounds"]) == sorted(
        player.player_id for player in (mover, mover, learner, newcomer)
    )
    assert left["rooms"] == left["students"] == []
    assert 1 not in [row["stamp"] for row in left["signals"]]
    assert idle.reach_decision("/play/booth").text == position


@pytest.mark.both_databases
@pytest.mark.slow
def test_a_class_is_gone_at_once_and_upkeep_finishes_erasing_it_in_small_steps(app, database, monkeypatch):
    teacher = Teacher(app).open_class()
    students = teacher.enrol("Ann", "Ben")
    work_through(students[0], set_homework(teacher, "rounds", count="2"))
    teacher.start("play", "dice", rounds="3")
    for student in students:
        student.play_on()
    with monkeypatch.context() as killed:
        killed.setattr(erasing, "_erase_some", lambda _: False)
        assert "daily backups" in teacher.get(f"{teacher.url}/delete").text or not database.is_sqlite
        teacher.submit()
    assert teacher.look().status == 404
    assert {"rooms", "students", "decisions"} & filled_tables(database) == {"decisions"}

    left = [len(all_records(database)["decisions"])]
    erase_some = erasing._erase_some

    def counted(database):
        more = erase_some(database)
        left.append(len(all_records(database)["decisions"]))
        return more

    monkeypatch.setattr(erasing, "_erase_some", counted)
    monkeypatch.setattr(erasing, "ROWS_AT_ONCE", 2)
    chores.do_what_is_due(database, app.extensions["settings"])
    for thread in threading.enumerate():
        if thread.name == "erasing":
            thread.join(60)
    assert filled_tables(database) <= {"site", "signals"}
    assert max(before - after for before, after in pairwise(left)) == 2


@pytest.mark.both_databases
@pytest.mark.slow
def test_homework_is_gone_at_once_and_its_attempts_are_erased_in_small_steps(app, database, monkeypatch):
    teacher = Teacher(app).open_class()
    students = teacher.enrol("Ann", "Ben")
    kept, deleted = (set_homework(teacher, "rounds", count=count) for count in ("1", "2"))
    work_through(students[0], kept)
    before = all_records(database)
    for student in students:
        work_through(student, deleted)
    with monkeypatch.context() as killed:
        killed.setattr(erasing, "_erase_some", lambda _: False)
        teacher.get(f"{teacher.url}/homework/{deleted}/delete")
        assert deleted not in teacher.submit().html
    assert deleted not in students[0].look().html

    monkeypatch.setattr(erasing, "ATTEMPTS_AT_ONCE", 1)
    left = [len(all_records(database)["rounds"])]
    while erasing._erase_some(database):
        left.append(len(all_records(database)["rounds"]))
    assert left == [5, 3, 1]
    after = all_records(database)
    assert all(after[table] == before[table] for table in ("rounds", "notes", "task_work", "erasures"))
