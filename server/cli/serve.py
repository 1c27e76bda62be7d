"""Starts the web server, or opens the one that is running."""

import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from flask import Flask

from engine.core.messages import listed, say
from server.cli import copies, ports
from server.cli.listening import load_worker, server_at
from server.cli.orders import Orders, has_desk, is_hosted
from server.cli.output import echo
from server.cli.phone_server import PhoneServer
from server.runtime.network import EVERY_INTERFACE, reachable_urls, url_of
from server.runtime.settings import Settings
from server.storage.database import Database
from server.storage.migrate import migrate
from server.storage.secret_key import load_secret_key

START_SECONDS = 60
CreateApp = Callable[[Settings], Flask]


def serve(
    create_app: CreateApp, host: str, port: int | None, workers: int | None, browser: bool, lan: bool = False
) -> None:
    """With no `port`, it opens a copy that is running on the same data, or else takes the first free port."""
    settings = Settings.from_environment()
    if port is None and is_hosted(settings):
        port = ports.DEFAULT_PORT  # A hosted service must be where its proxy looks for it.
    if port is None and _open_running_copy(settings, host, browser):
        return
    chosen = port or ports.first_free_port(host)
    address = ports.free_address(host, chosen)
    local = _local(address)
    with (
        nullcontext(True) if is_hosted(settings) else copies.marked_as_running(settings.make_data_dir(), local, chosen)
    ) as mine:
        if mine:
            settings = replace(settings, listening=(address, chosen))
            _prepare_storage(settings)
            _say_where(settings, address, chosen)
            if browser:
                threading.Thread(target=_open_when_ready, args=(local, chosen), daemon=True).start()
            _run(create_app, settings, address, chosen, workers, lan)
        elif port or not _open_running_copy(settings, host, browser):
            raise ports.port_in_use(chosen)


def _run(create_app: CreateApp, settings: Settings, address: str, port: int, workers: int | None, lan: bool) -> None:
    server = server_at(address, port, workers)
    if not has_desk(settings, address, lan):
        server.serve(target_loader=partial(load_worker, create_app, settings, None), wrap_loader=False)
        return
    orders = Orders(address)
    load = partial(load_worker, create_app, settings, orders.desk)
    with orders.obeyed(partial(PhoneServer, load, port, workers), stop=server.signal_handler_interrupt):
        server.serve(target_loader=load, wrap_loader=False)


def _open_running_copy(settings: Settings, host: str, browser: bool) -> bool:
    """False if there is none. One that is starting or quitting is waited for."""
    deadline = time.monotonic() + START_SECONDS
    while (copy := copies.running_copy(settings.data_dir)) and not ports.answers(*copy):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    if not copy:
        return False
    url = url_of(*copy) + "/"
    echo(say("Oddsmith is already running, at {url}", url=url))
    if host in EVERY_INTERFACE:
        echo(say("If phones cannot join it yet, press “Let phones join” on its Teach page."))
    if browser:
        webbrowser.open(url)
    return True


def _local(address: str) -> str:
    """Where this computer reaches a server that listens there."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)


def _say_where(settings: Settings, address: str, port: int) -> None:
    echo(say("Oddsmith is at {url}  (Ctrl+C stops it)", url=url_of(_local(address), port) + "/"))
    if address in EVERY_INTERFACE:
        phones = [settings.public_url] if settings.public_url else reachable_urls(address, port)
        if phones:
            echo(say("Phones can reach it at {urls}", urls=listed(phones, "or")))
        else:
            echo(say("This computer is on no network yet."))


def _prepare_storage(settings: Settings) -> None:
    """Done once before the workers start, so that a problem is one clear message."""
    database = Database(settings)
    migrate(database)
    load_secret_key(database, settings)
    database.close()


def _open_when_ready(address: str, port: int) -> None:
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        if ports.answers(address, port):
            webbrowser.open(url_of(address, port) + "/")
            return
        time.sleep(0.02)
