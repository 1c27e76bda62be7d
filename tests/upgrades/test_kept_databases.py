"""Every database that an earlier version made opens whole. Each new migration must pass this."""

import json
import sqlite3
import time
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from server.storage.schema import metadata
from tests.support.classroom import Student
from tests.support.legs.roster import RosterTeacher
from tests.support.marking import TWO_WAY, gradebook, marks_page, reply, set_task, sheet
from tests.support.player import join
from tests.support.records import all_records
from tests.support.web import Visitor
from tests.upgrades.keep import FOLDER, shown


@pytest.fixture(params=sorted(FOLDER.glob("*.sql")), ids=lambda dump: dump.stem)
def kept(request, settings, monkeypatch):
    """The clock goes back to when it was made, since classes and cookies expire."""
    description = json.loads(request.param.with_suffix(".json").read_text(encoding="utf-8"))
    with closing(sqlite3.connect(settings.make_data_dir() / "oddsmith.sqlite3")) as connection:
        connection.executescript(request.param.read_text(encoding="utf-8"))
    monkeypatch.setattr(time, "time", lambda: description["made_at"] + 1)
    return description


def returning(app, person, kind=Visitor):
    visitor = kind(app)
    visitor.client.set_cookie("oddsmith", person["cookie"])
    return visitor


def control_page(kept):
    return next(url for url in kept["people"][1]["pages"] if url.startswith("/teach/") and url.count("/") == 2)


@pytest.fixture
def kept_class(kept, app):
    """Its teacher, and its students by name."""
    teacher = returning(app, kept["people"][1], RosterTeacher)
    teacher.url = control_page(kept)
    students = {}
    for name, person in zip(["Ann", "Zoë", "Bold Raven"], kept["people"][2:], strict=True):
        students[name] = returning(app, person, Student)
        (students[name].url,) = person["open"]
    return teacher, students


def test_the_tables_are_todays_and_have_every_row(kept, database):
    with database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    records = all_records(database)
    assert {name: len(records[name]) for name in kept["counts"]} == kept["counts"]


@pytest.mark.slow
def test_every_page_shows_what_it_showed(kept, app):
    for person in kept["people"]:
        visitor = returning(app, person)
        for url, then in person["pages"].items():
            page = visitor.get(url)
            now = shown(page)
            if "rows" in now:  # A file may gain columns.
                now["rows"] = [{name: row[name] for name in then["rows"][0]} for row in now["rows"]]
            assert (page.status, now) == (200, then), url


@pytest.mark.slow
def test_the_open_rounds_go_on(kept, app, database):
    for person in kept["people"]:
        visitor = returning(app, person)
        for url in person["open"]:
            before = len(all_records(database)["decisions"])
            visitor.get(url)
            visitor.move()
            decisions = all_records(database)["decisions"]
            assert len(decisions) == before + 1
            assert decisions[-1]["hinted"] == url.startswith("/play/")  # The player had asked for a hint in each.
            assert visitor.finish_round().status == 200


@pytest.mark.slow
def test_each_past_activity_of_a_kept_class_can_be_shown_again_and_reopened(kept, app):
    teacher, student = (returning(app, person) for person in kept["people"][1:3])
    control = control_page(kept)
    (seat,) = kept["people"][2]["open"]
    for number, results in enumerate(("Class accuracy", "The votes", "3 entrants", "Class accuracy"), 1):
        for command in ("reopen", "reveal"):
            teacher.submit(teacher.get(control).form("at", f"{number}.0.ended"), command=command)
            assert (results in student.get(seat).text) == (command == "reveal")
            teacher.press("command", "end")


@pytest.mark.slow
def test_a_kept_class_is_whole_on_every_tab(kept_class):
    teacher, students = kept_class
    assert teacher.url in teacher.get("/teach").attributes("href")
    for tab in ("roster", "homework", "marks", "plan", "class", "canvas.csv"):
        page = teacher.get(f"{teacher.url}/{tab}")
        assert page.status == 200, tab
        if tab in ("roster", "marks", "canvas.csv"):
            assert all(name in page.text for name in students), tab
    # Each took part in the four activities that are over.
    assert {name: cells[1:5] for name, cells in gradebook(teacher).items()} == dict.fromkeys(students, ["100"] * 4)
    for name, student in students.items():
        assert marks_page(teacher, name).text.count("Took part") >= 4
        past = [link for link in student.get(f"{student.url}/work").attributes("href") if "/work/live/" in link]
        assert [student.get(link).status for link in past] == [200] * 4


@pytest.mark.slow
def test_kept_students_keep_their_seats_through_a_roster_homework_and_a_new_phone(kept_class, app):
    teacher, students = kept_class
    decisions = len(teacher.export())
    teacher.load("Ann, 007\nZoë, 008")
    task = set_task(teacher, "questions", questions=[TWO_WAY], marking="right")
    reply(students["Zoë"], task, "B")
    new_phone = Student(app).join(teacher.cards()["Ann"])
    reply(new_phone, task, "A")
    assert [row[:3] for row in sheet(teacher)[1:]] == [
        ["Ann", "007", "100"],
        ["Bold Raven", "", ""],
        ["Zoë", "008", "0"],
    ]
    assert len(teacher.export()) == decisions
    for name, student in students.items():
        assert f"My work {name}" in student.get(f"{student.url}/work").words


def test_the_private_link_still_carries_the_record(kept, app, visitor):
    visitor.get(kept["private_link"])
    visitor.submit()
    assert visitor.player_id == returning(app, kept["people"][0]).player_id


def test_an_old_record_has_nothing_to_discover_even_when_joined_to_a_new_one(kept, app, visitor):
    old = returning(app, kept["people"][0])
    assert "Just tell me" not in old.get("/play/booth").text
    assert "Just tell me" in visitor.reach_decision("/play/booth").text
    join(old, visitor)
    assert "Just tell me" not in visitor.get("/play/dice").text
