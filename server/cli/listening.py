"""One granian server, on one address."""

import atexit
import os
import sys
from collections.abc import Callable
from typing import Any

from flask import Flask
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server.common import AbstractServer

from server.cli import lifetime
from server.front.gateway import Gateway, tune_interpreter
from server.runtime.desk import Desk
from server.runtime.network import faces_network
from server.runtime.settings import Settings
from server.upkeep.chores import keep_up

OPEN_FILES = 8192  # Each phone holds a few connections, and macOS allows only 256 files by default.


def server_at(address: str, port: int, workers: int | None) -> AbstractServer[Any]:
    _allow_many_connections()
    server = Granian(
        "oddsmith",
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        workers=workers or usual_workers(address),
        backpressure=OPEN_FILES - 200,
        websockets=False,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
    )
    lifetime.stop_with_terminal(server)
    lifetime.stop_with_run_py(server)
    return server


def usual_workers(address: str) -> int:
    """A hall needs two. More would only queue for SQLite's one writer, and on Windows granian can run only one."""
    return min(2, os.cpu_count() or 1) if faces_network(address) and sys.platform != "win32" else 1


def load_worker(create_app: Callable[[Settings], Flask], settings: Settings, desk: Desk | None) -> Gateway:
    lifetime.end_with_main_process()
    app = create_app(settings)
    app.extensions["desk"] = desk
    gateway = Gateway(app)
    keep_up(app)
    tune_interpreter()
    # A spawned worker would go on to finalise the interpreter, at which granian's threads can panic.
    atexit.register(os._exit, 0)
    return gateway


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
