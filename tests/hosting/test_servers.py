"""Real servers that share nothing but a database."""

import itertools
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPException

import pytest

from tests.support.classroom import Student, Teacher
from tests.support.remote import Remote
from tests.support.server import Server

CLASS = 8


@pytest.fixture
def servers(tmp_path, database_url):
    """Two, launched at once on an empty database, with no key. The second has several workers."""
    url = database_url or f"sqlite:///{tmp_path}/shared.sqlite3"
    with ExitStack() as stack:
        pair = [Server(tmp_path / workers, "--workers", workers, database_url=url) for workers in "12"]
        for server in pair:
            stack.callback(server.launch().kill)
        yield [server.wait() for server in pair]


def only(server):
    return Remote(server.port).test_client().application


class Failover(Remote):
    """A load balancer. The first server is killed in mid-class, and whatever it fails to answer goes to the second."""

    def __init__(self, doomed, survivor):
        super().__init__(doomed.port, survivor.port)
        self._doomed = doomed
        self._survivor = survivor
        self._forms = itertools.count()

    def _forward(self, request, port):
        if request.method == "POST" and next(self._forms) == 2 * CLASS:
            self._doomed.kill()
        try:
            return super()._forward(request, port)
        except (OSError, HTTPException):
            return super()._forward(request, self._survivor.port)


def play_out(student):
    """Returns the moves that were acknowledged. Some are sent twice, once to each server."""
    source, moves = random.Random(student.url), 0
    while "your last round" not in student.look().text:
        assert student.page.status == 200
        if student.page.forms and (form := student.page.form()).buttons:
            action = {"action": source.choice(form.values("action"))} if student.to_move else {}
            for _ in range(source.choice((1, 2))):
                assert student.submit(form, **action).status == 200
            moves += bool(action)
    return moves


@pytest.mark.both_databases
def test_two_servers_start_together_share_a_class_and_carry_it_when_one_is_killed(servers):
    site = Remote(*(server.port for server in servers))
    teacher = Teacher(site).open_class()
    with ThreadPoolExecutor(CLASS) as pool:
        students = list(pool.map(lambda _: Student(site).join(teacher.code, "Sam"), range(CLASS)))
        teacher.start("tables", "booth", rounds="3", seconds="600")
        moves = list(pool.map(play_out, students))
    assert f"{CLASS} of {CLASS} finished" in teacher.screen().text
    assert sorted(Counter(row["student"] for row in teacher.export()).values()) == sorted(moves)

    teacher.start("play", "booth", rounds="1", deals="same")
    first_numbers = set()
    for index, student in enumerate(students[:2]):
        student.look()
        student.move_to(only(servers[index]))
        first_numbers.add(student.submit().text.split("Keep ")[1][:5])
    assert len(first_numbers) == 1

    teacher.start("tables", "booth", rounds="3", seconds="600")
    with ThreadPoolExecutor(CLASS) as pool:
        balancer = Failover(*servers).test_client().application
        for person in (teacher, *students):
            person.move_to(balancer)
        earlier = len(teacher.export())
        moves = list(pool.map(play_out, students))
    assert servers[0].process.returncode is not None
    assert f"{CLASS} of {CLASS} finished" in teacher.screen().text
    assert len(teacher.export()) - earlier == sum(moves)
    assert [server.log.read_text().count("\n") for server in servers] == [1, 1]
