"""What each hand-written cache or way round a library saves. Run as `python -m benchmarks.shortcuts`.

It counts the app's CPU time for the workload that the shortcut is there for. Each variant is a process of its own,
and they take short turns, so that a slow spell falls on all of them.
"""

import argparse
import asyncio
import multiprocessing
import random
import tempfile
from collections.abc import AsyncIterator, Callable, Mapping
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any
from unittest.mock import patch
from urllib.parse import urlencode

from flask.sessions import SecureCookieSessionInterface
from flask.templating import Environment
from flask_wtf.csrf import CSRFProtect

from app import Settings, create_app
from benchmarks import workloads
from benchmarks.workloads import Metered
from server.front.gateway import tune_interpreter

WARMING_TURNS = 4
TURNS = 30

Workload = Callable[[Metered], AsyncIterator[None]]
Patches = Mapping[str, object]


def _through_sqlalchemy(prepared: Any, connection: Any, values: Any) -> Any:
    return connection.execute(prepared._statement, values)


def _forgetting(memory: str) -> Patches:
    return {f"server.{memory}.get": lambda _: None}


PLAIN_WAYS: dict[Workload, dict[str, Patches]] = {
    workloads.solo: {
        "remembered calls": _forgetting("play.standing._remembered"),
        "stencils": {
            "server.web.templating.once": lambda macro, *arguments, **blanks: macro(*arguments, **blanks),
            "server.web.stencils._encoded": lambda name, value: urlencode({name: value}),
        },
        "prepared statements": {"server.storage.prepared.Prepared.run": _through_sqlalchemy},
        "quick Jinja": {"server.web.templating.QuickEnvironment": Environment},
        "verified cookies and tokens": {
            "server.web.sessions.QuickSessions.open_session": SecureCookieSessionInterface.open_session,
            "server.web.sessions.QuickSessions.save_session": SecureCookieSessionInterface.save_session,
            "server.web.security.check_forms": CSRFProtect,
        },
    },
    workloads.tables: {"replayed rounds": _forgetting("storage.rounds._replayed")},
    workloads.joining: {"the register": _forgetting("classroom.register._registers")},
    workloads.reveal: {"the phones' board": _forgetting("classroom.phone_board._boards")},
    workloads.lull: {
        "class results": _forgetting("classroom.results._results"),
        "diagnoses": _forgetting("classroom.roster._diagnoses"),
    },
    workloads.choices: {"class choices": _forgetting("classroom.activities.choices._known")},
    workloads.lecture: {"resting screens": _forgetting("classroom.whole_class._drawings")},
}
"""For each workload and shortcut, what to replace in order to do without it."""


def serve_turns(workload: Workload, shortcut: str, pipe: Connection) -> None:
    """Takes a turn whenever it is told to, and sends back the app's CPU seconds."""

    async def take_turns(app: Metered) -> None:
        async for _ in workload(app):
            pipe.send(app.seconds)
            if not pipe.recv():
                return
            app.seconds = 0.0

    for name, plain in PLAIN_WAYS[workload].get(shortcut, {}).items():
        patch(name, plain).start()
    random.seed(0)
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(Path(folder)))
        tune_interpreter()
        asyncio.run(take_turns(Metered(app)))


def measure(workload: Workload) -> None:
    pipes = {}
    for shortcut in ("", *PLAIN_WAYS[workload]):
        pipes[shortcut], far_end = multiprocessing.Pipe()
        multiprocessing.Process(target=serve_turns, args=(workload, shortcut, far_end)).start()
        far_end.close()
    for pipe in pipes.values():
        pipe.recv()
    seconds = dict.fromkeys(pipes, 0.0)
    for turn in range(-WARMING_TURNS, TURNS):
        for shortcut, pipe in pipes.items():
            pipe.send(True)
            taken = pipe.recv()
            seconds[shortcut] += taken if turn >= 0 else 0
    for pipe in pipes.values():
        pipe.send(False)
    usual = seconds.pop("")
    print(f"{workload.__doc__} A turn takes {1000 * usual / TURNS:.0f} ms.")
    for shortcut, without in seconds.items():
        print(f"  Without {shortcut:32}{without / usual - 1:+6.0%}", flush=True)


def main() -> None:
    named = {workload.__name__: workload for workload in PLAIN_WAYS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=named, default=named, help="the workloads to run")
    for name in parser.parse_args().only:
        measure(named[name])


if __name__ == "__main__":
    main()
