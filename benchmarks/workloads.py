"""What people do, straight through the app. Each workload gets ready, and then yields after every turn's worth."""

import random
import re
import time
from collections.abc import AsyncIterator, Callable, Iterable
from html import unescape
from itertools import cycle, islice
from typing import Any

from flask import Flask
from werkzeug.test import Client

from benchmarks.hall_pages import POLL, token_in
from benchmarks.load import Browser
from benchmarks.versus_otree import best_action, to_decision
from server.classroom.activities.runner import Command

_OFFERED = re.compile(r'name="(?:action|draft)" value="(\w+)"')


class Metered:
    """An app that counts its own CPU time, leaving out the browsers'."""

    def __init__(self, app: Flask) -> None:
        self.app = app
        self.seconds = 0.0

    def __call__(self, environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        began = time.process_time()
        body = list(self.app(environ, start_response))
        self.seconds += time.process_time() - began
        return body


class Tab(Browser):
    """`html` is the page that it shows."""

    def __init__(self, app: Metered) -> None:
        super().__init__(port=0)
        self.client = Client(app)
        self.html = ""

    async def visit(self, path: str) -> None:
        self.html = (await self.request(path)).text

    async def poll(self) -> None:
        address = unescape(POLL.findall(self.html)[-1][0])
        self.html = (await self.request(address, htmx=True)).text or self.html

    async def press_any(self) -> None:
        if '<form method="post"' in self.html:
            action = random.choice(_OFFERED.findall(self.html) or [""])
            self.html = (await self.submit(self.html, action=action)).text

    async def _exchange(self, path: str, form: dict[str, str] | None, htmx: bool) -> tuple[int, dict[str, str], bytes]:
        headers = {"Accept-Encoding": "gzip"} | ({"HX-Request": "true"} if htmx else {})
        reply = self.client.open(path, method="GET" if form is None else "POST", data=form, headers=headers)
        if reply.status_code >= 400:
            raise RuntimeError(f"{path} gave status {reply.status_code}.")
        return reply.status_code, {name.lower(): value for name, value in reply.headers}, reply.data


class Lesson:
    """A teacher, a projector and the students' phones."""

    def __init__(self, app: Metered) -> None:
        self.app = app
        self.teacher = Tab(app)
        self.projector = Tab(app)
        self.phones: list[Tab] = []
        self.started = 0

    async def open(self, students: int) -> "Lesson":
        control = await self.teacher.submit((await self.teacher.request("/teach")).text, htmx=False)
        self.control = control.path
        self.teacher.html = control.text
        self.token = token_in(control.text)
        self.code = re.findall(r'data-join-code="(\w+)"', control.text)[0]
        await self.projector.visit(re.findall(r"/screen/[\w-]+", control.text)[0])
        await self.admit(students)
        return self

    async def admit(self, students: int) -> None:
        for _ in range(students):
            phone = Tab(self.app)
            await phone.visit("/join")
            name = f"Student {len(self.phones)}"
            phone.html = (await phone.submit(phone.html, htmx=False, code=self.code, name=name)).text
            self.phones.append(phone)

    async def start(self, activity: str, game: str = "dice") -> None:
        form = {"after": str(self.started), "rounds": "50"}
        await self.teacher.request(f"{self.control}/start/{activity}/{game}", self.token | form, htmx=True)
        self.started += 1

    async def play(self, phones: Iterable[Tab]) -> None:
        for phone in phones:
            await phone.poll()
            await phone.press_any()

    async def press(self, command: Command) -> None:
        form = {"command": command, "at": f"{self.started}.0.open"}
        await self.teacher.request(self.control, self.token | form, htmx=True)

    async def poll_screens(self) -> None:
        await self.teacher.poll()
        await self.projector.poll()


async def solo(app: Metered) -> AsyncIterator[None]:
    """300 players of the dice, as in `versus_otree`."""
    tabs = [Tab(app) for _ in range(300)]
    pages = [await to_decision(tab, await tab.request("/play/dice")) for tab in tabs]
    turns = cycle(enumerate(tabs))
    while True:
        yield
        for index, tab in islice(turns, 25):
            moved = await tab.submit(pages[index].text, action=best_action(pages[index]))
            pages[index] = await to_decision(tab, moved)


async def joining(app: Metered) -> AsyncIterator[None]:
    """Students join a class that has 300 already."""
    lesson = await Lesson(app).open(300)
    while True:
        yield
        await lesson.admit(10)


async def tables(app: Metered) -> AsyncIterator[None]:
    """30 students play the pot at Tables."""
    lesson = await Lesson(app).open(30)
    await lesson.start("tables", "pot")
    while True:
        yield
        await lesson.play(lesson.phones)


async def reveal(app: Metered) -> AsyncIterator[None]:
    """A Reveal reaches 30 phones, after ten presses each."""
    lesson = await Lesson(app).open(30)
    while True:
        yield
        before = app.seconds
        await lesson.start("play")
        await lesson.play(lesson.phones * 10)
        app.seconds = before
        await lesson.press(Command.REVEAL)
        for phone in lesson.phones:
            await phone.poll()


async def lull(app: Metered) -> AsyncIterator[None]:
    """The teacher's page and the projector poll a class of 30."""
    lesson = await _class_that_has_played(app)
    while True:
        yield
        await lesson.poll_screens()


async def choices(app: Metered) -> AsyncIterator[None]:
    """They poll while the choices of a class of 30 are on show."""
    lesson = await _class_that_has_played(app)
    await lesson.press(Command.SHOW_VOTES)
    while True:
        yield
        await lesson.poll_screens()


async def lecture(app: Metered) -> AsyncIterator[None]:
    """They poll an idle class of 300."""
    lesson = await Lesson(app).open(300)
    await lesson.start("play")
    while True:
        yield
        await lesson.poll_screens()


async def _class_that_has_played(app: Metered) -> Lesson:
    lesson = await Lesson(app).open(30)
    await lesson.start("play")
    await lesson.play(lesson.phones * 20)
    return lesson
