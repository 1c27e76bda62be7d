"""Starts the web server."""

import errno
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from flask import Flask
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from engine.core.messages import listed, say
from server.cli import lifetime
from server.cli.output import echo
from server.front.gateway import Gateway, tune_interpreter
from server.runtime.network import EVERY_INTERFACE, reachable_urls, url_of
from server.runtime.settings import Settings, StartupError
from server.storage.database import Database
from server.storage.migrate import migrate
from server.storage.secret_key import load_secret_key

DEFAULT_PORT = 8000
OPEN_FILES = 8192  # Each phone holds a few connections, and macOS allows only 256 files by default.


def serve(create_app: Callable[[Settings], Flask], host: str, port: int, workers: int, browser: bool) -> None:
    """Checks the address and the database, says where Oddsmith is, and serves until it is stopped."""
    address = _free_address(host, port)
    settings = replace(Settings.from_environment(), listening=(address, port))
    _prepare_storage(settings)
    _allow_many_connections()
    local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    url = url_of(local, port) + "/"
    echo(say("Oddsmith is at {url}  (Ctrl+C stops it)", url=url))
    if address in EVERY_INTERFACE:
        phones = [settings.public_url] if settings.public_url else reachable_urls(address, port)
        if phones:
            echo(say("Phones can reach it at {urls}", urls=listed(phones, "or")))
        else:
            echo(say("This computer is on no network yet."))
    if browser:
        threading.Thread(target=_open_when_ready, args=(local, port, url), daemon=True).start()
    server = Granian(
        "oddsmith",
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        workers=workers,
        backpressure=OPEN_FILES - 200,
        websockets=False,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
    )
    lifetime.stop_with_terminal(server)
    lifetime.stop_with_run_py(server)
    server.serve(target_loader=partial(_worker, create_app, settings), wrap_loader=False)


def _worker(create_app: Callable[[Settings], Flask], settings: Settings) -> Gateway:
    lifetime.end_with_main_process()
    gateway = Gateway(create_app(settings))
    tune_interpreter()
    return gateway


def _free_address(host: str, port: int) -> str:
    """Tried with a plain socket first, since granian would quietly share a port with another copy of itself."""
    try:
        family, _, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        with socket.socket(family) as probe:
            if sys.platform != "win32":
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(address)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise StartupError(
                say(
                    "Port {port} is already in use. If Oddsmith is running, open http://127.0.0.1:{port}/ to play. "
                    "Otherwise choose another port, such as --port {other}.",
                    port=str(port),
                    other=str(port + 1 if port < 65535 else DEFAULT_PORT),
                )
            ) from error
        raise StartupError(
            say(
                "Cannot listen on {host}, port {port}: {cause}. "
                "--host takes an address of this machine, such as 127.0.0.1, and --port a number from 1024 up.",
                host=repr(host),
                port=str(port),
                cause=error,
            )
        ) from error
    return str(address[0])


def _prepare_storage(settings: Settings) -> None:
    """Done once before the workers start, so that a problem is one clear message."""
    database = Database(settings)
    migrate(database)
    load_secret_key(database, settings)
    database.close()


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _open_when_ready(host: str, port: int, url: str) -> None:
    for _ in range(200):
        time.sleep(0.1)
        try:
            socket.create_connection((host, port), timeout=1).close()
        except OSError:
            continue
        webbrowser.open(url)
        return
