"""The stated limits: each lets real use through, and refuses what lies beyond."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

import pytest

from server.classroom import control, joining, opening
from server.classroom.activities import placings
from server.classroom.names import LONGEST_NAME
from server.lab import routes as lab
from server.web import limits, spreadsheet
from server.web.security import LARGEST_REQUEST
from tests.support import lived_in
from tests.support.classroom import Student, Teacher
from tests.support.records import all_records
from tests.support.web import Visitor

THREADS = 4
LONG_RUN = "/lab/booth/simulate?rounds=100000"
NEVER = 60
"""Seconds after which a test that hangs fails."""


def test_a_request_beyond_the_largest_is_refused(visitor, database):
    form = visitor.get("/play/booth").form()
    page = visitor.submit(form, padding="x" * LARGEST_REQUEST)
    assert (page.status, "too much to send" in page.text, all_records(database)["rounds"]) == (413, True, [])
    assert visitor.submit(form, padding="x" * (LARGEST_REQUEST - 1000)).status == 200


def test_a_name_may_be_as_long_as_stated_and_no_longer(app):
    fits, too_long = Teacher(app).open_class().enrol("語" * LONGEST_NAME, "語" * (LONGEST_NAME + 1))
    assert "語" * LONGEST_NAME in fits.page.text
    assert (too_long.page.status, "up to 40 characters" in too_long.page.text) == (422, True)


@pytest.mark.slow
def test_one_browser_and_one_address_open_only_so_many_classes(app, database, monkeypatch):
    monkeypatch.setattr(limits.time, "monotonic", lambda: 1000.0)

    def opened_by(person, tries):
        form = person.get("/teach").form()
        return [person.client.post(form.url, data=form.fields | {"known": ""}).status_code for _ in range(tries)]

    own, shared = opening.OWN_CLASSES, opening.SHARED_CLASSES
    assert opened_by(Visitor(app), own.burst + 1) == [303] * own.burst + [429]
    others = [status for _ in range(shared.burst // own.burst + 1) for status in opened_by(Visitor(app), own.burst)]
    assert others.count(303) + own.burst == shared.burst == len(all_records(database)["rooms"])
    monkeypatch.setattr(limits.time, "monotonic", lambda: 1000.0 + shared.seconds)
    assert opened_by(Visitor(app), 2) == [303, 429]


def test_a_class_has_only_so_many_students_and_activities(app, monkeypatch):
    monkeypatch.setattr(joining, "MOST_STUDENTS", 2)
    monkeypatch.setattr(control, "MOST_ACTIVITIES", 2)
    host = Teacher(app).open_class()
    host.enrol("Ann", "Ben")
    assert "That class is full" in Student(app).join(host.code).page.text
    assert [host.start("ask", game).status for game in ("booth", "dice", "pot")] == [200, 200, 409]


@pytest.fixture
def worker(monkeypatch):
    """A worker's threads. Once `hold`, a function stands still until `release` is set."""
    monkeypatch.setattr(limits, "WAIT_FOR_HEAVY_WORK", NEVER)
    with ThreadPoolExecutor(THREADS) as pool:
        pool.entered, pool.release = threading.Semaphore(0), threading.Event()

        def stand_still():
            pool.entered.release()
            assert pool.release.wait(NEVER)

        def hold(module, name):
            real = getattr(module, name)
            monkeypatch.setattr(module, name, lambda *given: (stand_still(), real(*given))[1])

        pool.hold, pool.stand_still = hold, stand_still
        yield pool
        pool.release.set()


def flood(worker, app, url):
    """Twelve at once, none with a cookie. Returns the two that got in, once the rest have been refused."""
    asked = [worker.submit(Visitor(app).get, url) for _ in range(12)]
    refused = list(islice(as_completed(asked, NEVER), 10))
    assert {(one.result().status, "Try again" in one.result().text) for one in refused} == {(429, True)}
    assert worker.entered.acquire(timeout=NEVER)
    return [one for one in asked if one not in refused]


def class_with_entries(app):
    host = Teacher(app).open_class()
    students = host.enrol("Ann")
    host.start("tournament", "booth")
    lived_in.take_part(students)
    return host


@pytest.mark.slow
def test_simulations_and_reveals_together_leave_a_thread_for_a_class(app, worker):
    host, entered = Teacher(app).open_class(), class_with_entries(app)
    (ann,) = host.enrol("Ann")
    host.start("play", "booth")
    worker.hold(lab, "simulate")
    worker.hold(placings, "round_robin")
    held = [*flood(worker, app, LONG_RUN), worker.submit(entered.do, "reveal")]
    assert worker.entered.acquire(timeout=NEVER)
    assert "your last round" in worker.submit(ann.play_on).result(NEVER).text
    assert not any(one.done() for one in held)
    worker.release.set()
    assert [one.result().status for one in held] == [200] * 3


@pytest.mark.slow
def test_long_downloads_take_turns_and_hold_up_no_simulation(app, worker):
    def rows():
        yield from ([number] for number in range(20_000))
        worker.stand_still()

    app.add_url_rule("/long.csv", "long", lambda: spreadsheet.csv_download("long", ["n"], rows()))
    held = flood(worker, app, "/long.csv")
    assert Visitor(app).get(LONG_RUN).status == 200
    assert Visitor(app).get("/progress/decisions.csv").status == 200
    worker.release.set()
    assert [len(one.result().html.split()) for one in held] == [20_001] * 2


def test_a_download_that_is_given_up_frees_its_turn(app):
    app.add_url_rule("/long.csv", "long", lambda: spreadsheet.csv_download("long", ["n"], [[1]] * 50_000))
    for method in ("GET", "HEAD", "GET", "HEAD"):
        with app.test_client().open("/long.csv", method=method) as response:
            assert response.status_code == 200


def test_a_class_runs_its_short_simulations_all_at_once(app, worker):
    worker.hold(lab, "simulate")
    asked = [worker.submit(Visitor(app).get, "/lab/booth/simulate?rounds=1000") for _ in range(THREADS)]
    assert all(worker.entered.acquire(timeout=NEVER) for _ in asked)
    worker.release.set()
    assert {one.result().status for one in asked} == {200}
