"""The real server is killed 50 times under load. Every move that it acknowledged is there, once."""

import http.client
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest

from engine.games import GAMES
from server.play.steps import STALE
from server.storage.rounds import rounds_at
from tests.support.classroom import HTMX, Teacher
from tests.support.records import all_records
from tests.support.server import Server
from tests.support.web import Page, Visitor

KILLS = 50
NEVER = 60


def actions_on(page):
    """The moves that its first form offers: its buttons, or else half of the pot to type."""
    if not page.forms:
        return []
    if page.form().fields.get("action") == "":
        return [str((int(page.attributes("data-pot")[0]) + 1) // 2)]
    return page.form().values("action")


class Player:
    """Plays over a socket, on from a page that a test client opened. A form that gets no reply is sent again."""

    def __init__(self, visitor, player_id):
        self.id, self.form, self.random = player_id, visitor.page.form(), Random(player_id)
        self.headers = HTMX | {
            "Cookie": f"oddsmith={visitor.client.get_cookie('oddsmith').value}",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        self.unanswered, self.acknowledged, self.landed_unseen = None, [], []
        self.actions = actions_on(visitor.page)

    def step(self, connection):
        again = self.unanswered is not None
        actions = self.actions
        sent = self.unanswered or self.form.fields | ({"action": self.random.choice(actions)} if actions else {})
        self.unanswered = sent
        connection.request("POST", self.form.url, urlencode(sent), self.headers)
        reply = connection.getresponse()
        page = Page(SimpleNamespace(status_code=reply.status, text=reply.read().decode()))
        assert page.status == 200, page.text
        assert again or STALE not in page.text, "An acknowledged step was lost."
        if "action" in sent:
            (self.landed_unseen if STALE in page.text else self.acknowledged).append((sent["turn"], sent["action"]))
        self.form, self.unanswered = page.form() if page.forms and page.form().buttons else None, None
        self.actions = actions_on(page)

    def play(self, server, replies, enough=lambda: False):
        """Until the server has died. A connection made while it is starting may be dropped, and is made again."""
        with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=NEVER)) as connection:
            while self.form and server.process.returncode is None and not enough():
                try:
                    self.step(connection)
                    replies.release()
                except (OSError, http.client.HTTPException):
                    connection.close()
                    time.sleep(0.01)


def solo_player(app, game):
    visitor = Visitor(app)
    visitor.get(f"/play/{game}")
    return Player(visitor, visitor.player_id)


def class_players(app, game):
    """Enough of them to last, as a class plays at most 50 rounds."""
    teacher = Teacher(app).open_class()
    students = teacher.enrol(*(f"{game} {number}" for number in range(10)))
    teacher.start("play", game, rounds="50")
    ids = {row["name"]: row["id"] for row in all_records(app.extensions["database"])["students"]}
    for number, student in enumerate(students):
        student.look()
        yield Player(student, ids[f"{game} {number}"])


@pytest.mark.slow
def test_no_acknowledged_move_is_lost_or_doubled(app, database, settings):
    solos, classes = [solo_player(app, game) for game in GAMES], [list(class_players(app, game)) for game in GAMES]
    database.close()  # So that each start has to recover from the kill before it.
    random = Random(1)
    with ThreadPoolExecutor(2 * len(GAMES)) as pool:
        for _ in range(KILLS):
            replies = threading.Semaphore(0)
            playing = solos + [next(one for one in students if one.form) for students in classes]
            with Server(settings.data_dir) as server:
                load = [pool.submit(one.play, server, replies) for one in playing]
                under_load = all(replies.acquire(timeout=NEVER) for _ in range(random.randint(10, 60)))
            assert [one.result() for one in load] == [None] * len(load)
            assert under_load, server.log.read_text()
    everyone = solos + [one for students in classes for one in students]
    with Server(settings.data_dir) as server:
        for one in everyone:
            one.play(server, threading.Semaphore(), enough=lambda one=one: one.unanswered is None)
    assert not any("Traceback" in log.read_text() for log in settings.data_dir.glob("*.log"))

    records = all_records(database)
    numbers, stored = {row["token"]: row["number"] for row in records["rounds"]}, defaultdict(list)
    for row in records["decisions"]:
        stored[row["player_id"]].append((f"{numbers[row['round_token']]}.{row['step']}", row["action"]))
    for one in everyone:
        assert sorted(stored[one.id]) == sorted(one.acknowledged + one.landed_unseen)
        assert len(dict(stored[one.id])) == len(stored[one.id])
    assert all(one.acknowledged for one in (*solos, *(students[0] for students in classes)))
    assert_consistent(database, records)


def assert_consistent(database, records):
    """Rounds, decisions, results and scores tell the same story."""
    with database.read() as connection:
        assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
        tables = [rounds_at(connection, key) for key in {row["table_key"] for row in records["rounds"]}]
    assert all([one.number for one in table] == list(range(1, len(table) + 1)) for table in tables)
    played = [one for table in tables for one in table]
    verdicts = Counter((one.token, each.action, each.grade) for one in played for each in one.round.verdicts(0))
    assert verdicts == Counter((row["round_token"], row["action"], row["grade"]) for row in records["decisions"])
    finished = sorted(one.token for one in played if one.round.over)
    assert sorted(row["round_token"] for row in records["results"]) == finished
    weights = defaultdict(list)
    for row in records["decisions"]:
        if row["weight"]:
            weights[row["player_id"]].append(row["weight"])
    assert {row["player_id"]: (row["decisions"], row["weight"]) for row in records["scores"]} == {
        player: (len(own), pytest.approx(sum(own))) for player, own in weights.items()
    }
