"""People who play on while their server dies: alone, on a run, at homework and in class."""

import http.client
import secrets
from contextlib import closing, suppress
from random import Random
from types import SimpleNamespace
from urllib.parse import urlencode

from server.play.steps import STALE
from tests.support.classroom import HTMX, Teacher
from tests.support.homework import address, set_homework
from tests.support.web import Page, Visitor

NEVER = 60


class Player:
    """Plays over a socket, on from the page that a Visitor has open. A form that gets no reply is sent again.

    `moves` has each one that was acknowledged, or that turned out to have landed unseen, in order.
    """

    def __init__(self, visitor, name=""):
        self.name = name
        self.cookie = visitor.client.get_cookie("oddsmith").value
        self.random = Random(self.cookie)
        self.page = visitor.page
        self.unanswered = None
        self.moves = []
        self.landed_unseen = 0

    @property
    def finished(self):
        return bool(self.page.attributes("data-ending")) or not (self.page.forms and self.page.form().buttons)

    def play(self, port, replies):
        """Until it has finished, or the server has died. Releases `replies` at each."""
        with closing(connect(port)) as connection, suppress(OSError, http.client.HTTPException):
            while not self.finished:
                self.step(connection)
                replies.release()

    def step(self, connection):
        again = self.unanswered is not None
        sent = self.unanswered = self.unanswered or self.next_form()
        headers = HTMX | {"Cookie": f"oddsmith={self.cookie}", "Content-Type": "application/x-www-form-urlencoded"}
        connection.request("POST", self.page.form().url, urlencode(sent), headers)
        reply = connection.getresponse()
        page = Page(SimpleNamespace(status_code=reply.status, text=reply.read().decode()))
        assert page.status == 200, page.text
        stale = STALE in page.text
        assert again or not stale, "An acknowledged step was lost."
        if "action" in sent:
            self.moves.append(sent["action"])
            self.landed_unseen += stale
        self.page = page
        self.unanswered = None

    def next_form(self):
        """The first form, with one of its buttons, or else with half of the pot typed in."""
        form = self.page.form()
        if form.fields.get("action") == "":
            return form.fields | {"action": str((int(self.page.attributes("data-pot")[0]) + 1) // 2)}
        return form.fields | ({"action": self.random.choice(form.values("action"))} if form.values("action") else {})


def connect(port):
    return http.client.HTTPConnection("127.0.0.1", port, timeout=NEVER)


def solo(site, game):
    visitor = Visitor(site)
    visitor.get(f"/play/{game}")
    return Player(visitor)


def on_a_run(site, game):
    visitor = Visitor(site)
    visitor.get(f"/run/{game}")
    return Player(visitor)


def at_homework(site, game):
    teacher, student, name = _class_of_one(site)
    student.get(address(student, set_homework(teacher, "rounds", game, count="30")))
    return Player(student, name)


def in_class(site, game):
    teacher, student, name = _class_of_one(site)
    teacher.start("play", game, rounds="50")
    student.look()
    return Player(student, name)


def _class_of_one(site):
    teacher = Teacher(site).open_class()
    name = f"Student {secrets.token_hex(6)}"
    return teacher, teacher.enrol(name)[0], name


KINDS = (solo, on_a_run, at_homework, in_class)
