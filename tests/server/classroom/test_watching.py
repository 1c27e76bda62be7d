"""Pages as the front serves them: they hear of every change, and a large class costs a phone no more than a small."""

import json
import random
import sqlite3
import threading
import time

import pytest
from sqlalchemy import event

from server.classroom import whole_class
from server.classroom.activities import placings
from server.front.gateway import LARGEST_UPLOAD
from server.roster.routes import LARGEST_FORM
from server.storage.signals import signals_since
from server.web.watching import HOLDS_WATCHES
from tests.support import lived_in
from tests.support.classroom import HTMX, Student
from tests.support.records import all_records
from tests.support.web import Visitor

FRONT = {HOLDS_WATCHES: True}


class Watcher:
    """A student's page, which trusts its watch as live.js does."""

    def __init__(self, student):
        self.student = student
        self.address = student.url
        self.poll()

    def poll(self):
        return self.take(self.student.client.get(self.address, headers=HTMX, environ_overrides=FRONT))

    def take(self, reply):
        """Whether there was news."""
        self.terms = json.loads(reply.headers["X-Watch"])
        self.until = time.time() + self.terms["seconds"]
        if reply.status_code == 200:
            self.html = reply.text
            self.address = reply.text.partition('data-poll hx-get="')[2].partition('"')[0] or self.address
        return reply.status_code == 200

    def step(self, form, **fields):
        self.take(self.student.client.post(form.url, data=form.fields | fields, headers=HTMX, environ_overrides=FRONT))

    @property
    def signalled(self):
        with self.student.client.application.extensions["database"].read() as connection:
            stamps = signals_since(connection, 0)
        return any(stamps.get(subject, 0) > known for subject, known in self.terms["stamps"].items())

    @property
    def would_poll(self):
        return self.signalled or time.time() >= self.until - 0.1


def _step(student, chance):
    page = student.look()
    if page.forms and page.form().buttons:
        student.move(chance.randrange(2))


def _command(teacher, chance):
    if commands := [command for form in teacher.look().forms[:3] for command in form.values("command")]:
        teacher.press("command", chance.choice(commands))


def _change_student(teacher, student, chance):
    record = f"{teacher.url}/student/{Watcher(student).terms['student']}"
    change = chance.choice([{"remove": ""}, {"put_back": ""}, {"name": f"N{chance.random():.3}"}, {"extra_time": "on"}])
    teacher.client.post(record, data={"csrf_token": teacher.look().form().fields["csrf_token"]} | change)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "seed"), [("booth", 1), ("dice", 2), ("pot", 3)])
def test_no_change_to_a_page_goes_unsignalled(app, teacher, wait, game, seed):
    chance = random.Random(seed)
    students = teacher.enrol("Ann", "Ben", "Cy")
    watchers = [Watcher(student) for student in students]
    teacher.start("tables", game, seconds="10")

    def arrive():
        students.extend(teacher.enrol("Late"))
        watchers.append(Watcher(students[-1]))

    events = {
        lambda: _step(chance.choice(students), chance): 30,
        lambda: wait(chance.choice([1, 4, 11, 25])): 8,
        lambda: _command(teacher, chance): 1,
        lambda: teacher.start(chance.choice(["tables", "tables", "tables", "ask", "tournament"]), game): 2,
        lambda: _change_student(teacher, chance.choice(students), chance): 3,
        lambda: teacher.set("hide_names", teacher.class_tab().form("hide_names").values("hide_names")[0]): 1,
        arrive: 1,
    }
    heard = 0
    for happening in [*chance.choices(list(events), list(events.values()), k=70), lambda: _delete(teacher)]:
        happening()
        for watcher in chance.sample(watchers, len(watchers)):
            if watcher.would_poll or chance.random() < 0.7:
                expected = watcher.would_poll
                news = watcher.poll()
                assert expected or not news
                heard += news
    assert heard > 20


def _delete(teacher):
    teacher.get(f"{teacher.url}/delete")
    teacher.submit()


@pytest.mark.both_databases
def test_a_move_wakes_only_those_who_can_see_it(teacher):
    students = teacher.enrol("Ann", "Ben", "Cy", "Di")
    teacher.start("tables", "dice", mode="duel")
    mover, *others = map(Watcher, students)
    mover.step(mover.student.look().form())
    assert not mover.would_poll
    assert not mover.poll()
    assert sorted(other.signalled for other in others) == [False, False, True]


def test_a_seat_that_moves_to_another_name_is_signalled(teacher):
    (ann,) = teacher.enrol("Ann")
    watcher = Watcher(ann)
    assert not watcher.would_poll
    form = ann.get("/join").form()
    ann.client.post(form.url, data=form.fields | {"code": teacher.code, "name": "Ben", "seat": "new-1"})
    assert watcher.signalled


def test_a_poll_is_answered_though_presence_cannot_be_written(app, teacher, wait, monkeypatch):
    (ann,) = teacher.enrol("Ann")
    wait(60)

    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(app.extensions["database"], "write", full)
    assert ann.look().status == 200


def test_a_slow_tournament_says_so_on_every_screen_and_then_shows_its_places(teacher, monkeypatch):
    (ann,) = teacher.enrol("Ann")
    teacher.start("tournament", "booth")
    lived_in.take_part([ann])
    released = threading.Event()
    real = placings.round_robin
    monkeypatch.setattr(placings, "round_robin", lambda *given: released.wait(60) and real(*given))
    monkeypatch.setattr(placings, "PATIENCE_SECONDS", 0)
    form = teacher.look().form("command")
    teacher.client.post(form.url, data=form.fields | {"command": "reveal"})
    watcher = Watcher(ann)
    screens = [teacher.client.get(url, environ_overrides=FRONT).text for url in (teacher.url, teacher.screen_url)]
    assert all("Working out the results" in html for html in (watcher.html, *screens))
    assert watcher.terms["seconds"] <= 5
    released.set()
    assert "Ann" in teacher.screen().text
    assert watcher.signalled
    assert watcher.poll()
    assert "You are in place 1" in watcher.html


def test_phones_hear_of_a_tournament_once_its_places_are_ready_whenever_it_is_revealed(teacher, database):
    (ann,) = teacher.enrol("Ann")
    teacher.start("tournament", "booth")
    lived_in.take_part([ann])
    for is_worked_out in (False, True):
        watcher = Watcher(ann)
        form = teacher.look().form("command", "reveal")
        teacher.client.post(form.url, data=form.fields | {"command": "reveal"})
        assert watcher.signalled == is_worked_out
        teacher.look()
        assert watcher.signalled
        assert watcher.poll()
        assert "You are in place 1" in watcher.html
        teacher.do("reopen")
    assert [row["outcome"] for row in all_records(database)["activities"]] == ["null"], "Every request reads that."


def test_a_reveal_whose_worker_was_killed_is_finished_by_whoever_looks(teacher):
    (ann,) = teacher.enrol("Ann")
    teacher.start("tournament", "booth")
    lived_in.take_part([ann])
    form = teacher.look().form("command")
    teacher.client.post(form.url, data=form.fields | {"command": "reveal"})  # Its redirect is never followed.
    assert "You are in place 1" in ann.look().text


@pytest.mark.parametrize("activity", ["play", "tables", "ask", "tournament"])
def test_after_a_reveal_only_the_first_phone_reads_the_whole_class(app, teacher, activity):
    students = teacher.enrol("Ann", "Ben")
    lived_in.start(teacher, activity, "dice")
    lived_in.take_part(students)
    teacher.do("reveal")
    students[0].look()
    queries = []
    event.listen(app.extensions["database"].engine, "before_cursor_execute", lambda *call: queries.append(call[2]))
    assert students[1].look().status == 200
    assert [query for query in queries if "students" in query or "owner =" in query] == []


def test_a_large_class_is_redrawn_after_a_rest_or_a_command(app, teacher, monkeypatch):
    monkeypatch.setattr(whole_class, "LARGE_CLASS", 1)
    for name in ("REST_FOR_EACH_SECOND", "LONGEST_REST", "LONGEST_UNDRAWN"):
        monkeypatch.setattr(whole_class, name, 10**9)

    def wall():
        return Visitor(app).client.get(teacher.screen_url, headers=HTMX).text

    teacher.enrol("Ann")
    assert "Ann" in wall()
    teacher.enrol("Ben")
    assert "Ben" not in wall()
    monkeypatch.setattr(whole_class, "LONGEST_REST", 0)
    teacher.rename("Maths")
    assert "Ben" in wall()
    assert "Ben" in wall()
    teacher.enrol("Cy")
    assert "Cy" in wall()


def test_a_name_is_free_again_once_its_owner_is_renamed(app, teacher):
    teacher.enrol("Ann", "Ben")
    teacher.submit(teacher.student_page("Ann").form("name"), name="Cy")
    joined = [Student(app).join(teacher.code, name).page.text for name in ("Ann", "Cy")]
    assert ["(2)" in text for text in joined] == [False, True]


def test_the_front_lets_the_largest_roster_through():
    assert LARGEST_UPLOAD >= LARGEST_FORM
