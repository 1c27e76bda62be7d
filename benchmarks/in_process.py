"""The players of `versus_otree`, calling the app directly. `shortcuts` runs this in each checkout that it measures.

For each line on standard input, they make that many decisions, and the app's CPU seconds for each one are printed.
"""

import asyncio
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from itertools import cycle, islice
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch
from urllib.parse import urlencode

from flask import Flask
from flask.sessions import SecureCookieSessionInterface
from flask.templating import Environment
from flask_wtf.csrf import CSRFProtect
from werkzeug.test import Client

from app import Settings, create_app
from benchmarks.load import Browser
from benchmarks.versus_otree import best_action, to_decision


def _through_sqlalchemy(prepared: Any, connection: Any, values: Any) -> Any:
    return connection.execute(prepared._statement, values)


PLAIN_WAYS: dict[str, dict[str, object]] = {
    "prepared statements": {"server.storage.prepared.Prepared.run": _through_sqlalchemy},
    "replayed rounds": {"server.storage.rounds._replayed.get": lambda _: None},
    "remembered calls": {"server.play.standing._remembered.get": lambda _: None},
    "stencils": {
        "server.web.templating.once": lambda macro, *arguments, **blanks: macro(*arguments, **blanks),
        "server.web.stencils._encoded": lambda name, value: urlencode({name: value}),
    },
    "remembered messages": {"engine.core.messages._RECURRING": SimpleNamespace(issuperset=lambda _: False)},
    "quick Jinja": {"server.web.templating.QuickEnvironment": Environment},
    "verified cookies and tokens": {
        "server.web.sessions.QuickSessions.open_session": SecureCookieSessionInterface.open_session,
        "server.web.sessions.QuickSessions.save_session": SecureCookieSessionInterface.save_session,
        "server.web.security.check_forms": CSRFProtect,
    },
}
"""For each shortcut, what to replace in order to do without it."""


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


class DirectBrowser(Browser):
    def __init__(self, app: Metered) -> None:
        super().__init__(port=0)
        self.client = Client(app)

    async def _exchange(self, path: str, form: dict[str, str] | None, htmx: bool) -> tuple[int, dict[str, str], bytes]:
        headers = {"Accept-Encoding": "gzip"} | ({"HX-Request": "true"} if htmx else {})
        reply = self.client.open(path, method="GET" if form is None else "POST", data=form, headers=headers)
        return reply.status_code, {name.lower(): value for name, value in reply.headers}, reply.data


async def play(app: Metered, players: int) -> None:
    browsers = [DirectBrowser(app) for _ in range(players)]
    pages = [await to_decision(browser, await browser.request("/play/dice")) for browser in browsers]
    turns = cycle(enumerate(browsers))
    for decisions in map(int, sys.stdin):
        app.seconds = 0.0
        for index, browser in islice(turns, decisions):
            moved = await browser.submit(pages[index].text, action=best_action(pages[index]))
            pages[index] = await to_decision(browser, moved)
        print(app.seconds / decisions, flush=True)


def main(players: str, *left_out: str) -> None:
    for shortcut in left_out:
        for name, plain in PLAIN_WAYS[shortcut].items():
            patch(name, plain).start()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(play(Metered(create_app(Settings(Path(folder)))), int(players)))


if __name__ == "__main__":
    main(*sys.argv[1:])
