"""The front, driven as granian drives it."""

import asyncio
import json
import threading
import time
from typing import NamedTuple
from urllib.parse import urlencode

import pytest
from flask import Response, request
from sqlalchemy import select

from server.front import gateway, lanes, watches
from server.front.gateway import Gateway
from server.front.patience import Patience
from server.storage import write_ahead_log
from server.storage.database import database
from server.storage.notes import write_note
from server.storage.schema import notes, students
from server.storage.signals import signal
from server.web.pace import quick
from server.web.watching import WATCH_PATH, watch
from tests.support.classroom import Teacher


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes


async def ask(front, address, method="GET", headers=(), pieces=(b"",), ends=True):
    """The phone sends the pieces, and then stays on the line."""
    path, _, query = address.partition("?")
    scope = {"method": method, "raw_path": path.encode(), "query_string": query.encode(), "http_version": "1.1"}
    scope |= {"server": ("127.0.0.1", 80), "client": ("127.0.0.1", 1), "scheme": "http", "headers": headers}
    coming = asyncio.Queue()
    for number, piece in enumerate(pieces, 1):
        coming.put_nowait({"type": "http.request", "body": piece, "more_body": number < len(pieces) or not ends})
    sent = []

    async def send(message):
        sent.append(message)

    await asyncio.wait_for(front(scope, coming.get, send), 60)
    return Answer(sent[0]["status"], dict(sent[0]["headers"]), b"".join(message["body"] for message in sent[1:]))


def noted(app):
    with app.extensions["database"].read() as connection:
        return sorted(connection.scalars(select(notes.c.name)))


@pytest.fixture
def front(app):
    @quick
    def note():
        with database().write() as connection:
            write_note(connection, "someone", request.args["name"], 1)
        time.sleep(float(request.args.get("linger", 0)))
        return threading.current_thread().name

    def live():
        with database().read() as connection:
            watch(connection, ["a class"], request.args.get("student", ""))
        return ""

    app.add_url_rule("/quick-note", view_func=note)
    app.add_url_rule("/slow-note", "slow", lambda: note())
    app.add_url_rule("/live", view_func=live)
    app.add_url_rule("/echo", "echo", lambda: Response(iter([request.get_data(), b"!"])))
    return Gateway(app)


def test_a_body_in_pieces_arrives_whole_and_a_download_is_streamed(front):
    answer = asyncio.run(ask(front, "/echo", headers=[(b"transfer-encoding", b"chunked")], pieces=(b"in ", b"bits")))
    assert answer.body == b"in bits!"


def test_a_form_that_stops_halfway_is_refused_in_the_end(front, monkeypatch):
    monkeypatch.setattr(gateway, "BODY_SECONDS", 0.01)
    answer = asyncio.run(ask(front, "/join", "POST", [(b"content-length", b"99")], [b"code="], ends=False))
    assert answer.status == 408
    assert b"Nothing was changed" in answer.body


def test_slow_pages_do_not_keep_a_quick_request_waiting(app, front):
    released = threading.Event()
    app.add_url_rule("/long", "long", lambda: str(released.wait(30)))

    async def crowd():
        slow = [asyncio.create_task(ask(front, "/long")) for _ in range(lanes.THREADS)]
        await asyncio.sleep(0)
        health = await ask(front, "/healthz")
        released.set()
        return health, await asyncio.gather(*slow)

    health, slow = asyncio.run(crowd())
    assert health.status == 200
    assert {answer.body for answer in slow} == {b"True"}


def test_work_that_waited_too_long_is_refused_and_changes_nothing(app, front, monkeypatch):
    monkeypatch.setattr(gateway, "STALE_SECONDS", -1)
    front = Gateway(app)
    for address in ("/quick-note?name=a", "/slow-note?name=b"):
        answer = asyncio.run(ask(front, address))
        assert (answer.status, answer.headers[b"Retry-After"]) == (503, b"2")
        assert b"Try again" in answer.body
    assert noted(app) == []


def waits_when_served(patience, arrivals):
    """One queue that serves 100 requests a second. A refusal takes no time, and has no wait in the result."""
    now = 0
    waits = {}
    for number, arrival in enumerate(arrivals):
        now = max(now, arrival)
        if not patience.runs_out(arrival, now):
            waits[number] = now - arrival
            now += 0.01
    return waits


def test_under_three_times_the_load_waits_are_short_and_as_many_are_served():
    rush = [number / 300 for number in range(6000)]
    waits = waits_when_served(Patience(3.5, when_swamped=0.4), rush)
    assert max(wait for number, wait in waits.items() if rush[number] > 10) <= 0.4
    assert len(waits) >= 20 * 100


def test_a_little_too_much_load_is_still_waited_out():
    crowd = [number / 130 for number in range(6500)]
    assert waits_when_served(Patience(3.5, when_swamped=0.4), crowd) == waits_when_served(Patience(3.5), crowd)


def test_those_refused_in_one_burst_are_all_served_in_the_next():
    waits = waits_when_served(Patience(3.5, when_swamped=0.4), [0] * 650 + [5.5] * 300)
    assert len(waits) == pytest.approx(350 + 300, abs=1)


def test_after_a_stall_quick_work_leaves_the_event_loop(front, monkeypatch):
    monkeypatch.setattr(lanes, "STALL_SECONDS", 0.01)
    here = threading.current_thread().name.encode()
    assert asyncio.run(ask(front, "/quick-note?name=a&linger=0.02")).body == here
    assert asyncio.run(ask(front, "/quick-note?name=b")).body != here


@pytest.mark.parametrize("address", ["/quick-note", "/slow-note"])
def test_each_reply_waits_for_a_flush_that_began_after_its_commit(app, front, monkeypatch, address):
    on_disk = set()
    monkeypatch.setattr(write_ahead_log, "_reach_the_disk", lambda _: on_disk.update(noted(app)))

    async def move(name):
        await ask(front, f"{address}?name={name}")
        return name in on_disk

    async def crowd():
        return await asyncio.gather(*map(move, "abcdefghijkl"))

    assert all(asyncio.run(crowd()))


@pytest.mark.parametrize("address", ["/quick-note", "/slow-note"])
def test_a_move_that_cannot_be_flushed_is_not_acknowledged(front, monkeypatch, address):
    def fail(_):
        raise OSError(5, "Input/output error")

    monkeypatch.setattr(write_ahead_log, "_reach_the_disk", fail)
    assert asyncio.run(ask(front, f"{address}?name=a")).status == 503


async def watch_address(front, page="/live"):
    terms = json.loads((await ask(front, page)).headers[b"X-Watch"])
    return f"{terms['url']}?{urlencode(terms['stamps'] | {'student': terms['student']})}"


def send_signal(app, subject):
    with app.extensions["database"].write() as connection:
        signal(connection, subject)


@pytest.mark.both_databases
def test_a_watch_is_answered_by_a_change_to_its_subject_alone(app, front, monkeypatch):
    async def story():
        send_signal(app, "a class")
        address = await watch_address(front)
        send_signal(app, "another class")
        monkeypatch.setattr(watches, "HOLD_SECONDS", 0.3)
        assert json.loads((await ask(front, address)).body) == {}
        monkeypatch.setattr(watches, "HOLD_SECONDS", 50)
        held = asyncio.create_task(ask(front, address))
        await asyncio.sleep(0.01)
        send_signal(app, "a class")
        news = json.loads((await held).body)
        assert urlencode(news) in await watch_address(front)
        assert urlencode(news) not in address
        late = await ask(Gateway(app), address)  # Another worker, which was not looking at the time.
        assert json.loads(late.body) == news

    asyncio.run(story())


@pytest.mark.both_databases
def test_a_student_who_watches_is_noted_as_present(app, front, monkeypatch):
    Teacher(app).open_class().enrol("Ada")
    monkeypatch.setattr(watches, "NOTE_PRESENCE_EVERY", 0.01)

    def row():
        with app.extensions["database"].read() as connection:
            return connection.execute(select(students.c.id, students.c.seen_at)).one()

    async def story(before):
        held = asyncio.create_task(ask(front, await watch_address(front, f"/live?student={before.id}")))
        while row() == before and not held.done():
            await asyncio.sleep(0.01)
        assert row().seen_at > before.seen_at

    asyncio.run(story(row()))


@pytest.mark.parametrize("query", ["", "a=b", "a=-1", "%00=1", "a=" + "9" * 99, "student=%ff", "a=%C2%B2", "&" * 999])
def test_a_watch_of_junk_is_answered_at_once(front, query):
    assert asyncio.run(ask(front, f"{WATCH_PATH}?{query}")).body == b"{}"


def test_only_the_front_is_offered_watches(app, front):
    assert "X-Watch" not in app.test_client().get("/live").headers
