"""The main process's side of the desk: it carries out what the pages ask."""

import multiprocessing
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

from server.cli.phone_server import PhoneServer
from server.runtime.desk import Desk, Order, Phones
from server.runtime.network import EVERY_INTERFACE, faces_network, is_loopback
from server.runtime.settings import Settings

LAST_PAGE_SECONDS = 1
"""Time for the page that says goodbye to reach the browser."""
_CONTAINER_MARKS = (Path("/.dockerenv"), Path("/run/.containerenv"))


def is_hosted(settings: Settings) -> bool:
    return bool(settings.public_url or settings.trusted_proxies or settings.database_url) or not settings.desk


def has_desk(settings: Settings, address: str, lan: bool) -> bool:
    """Anything that suggests a hosted service leaves it off."""
    if is_hosted(settings):
        return False
    if address in EVERY_INTERFACE:  # What comes through a container's published port can seem to be local.
        return lan and not any(mark.exists() for mark in _CONTAINER_MARKS)
    return is_loopback(address)


class Orders:
    def __init__(self, address: str) -> None:
        self._incoming, outgoing = multiprocessing.Pipe(duplex=False)
        self._at_rest = Phones.ALWAYS_IN if faces_network(address) else Phones.SHUT_OUT
        self.desk = Desk(outgoing.send, self._at_rest)
        self._phone_server: PhoneServer | None = None

    @contextmanager
    def obeyed(self, start_phone_server: Callable[[], PhoneServer], stop: Callable[[], object]) -> Iterator[None]:
        """One at a time, on a thread. Phones are shut out at the end."""

        def obey() -> None:
            while (order := self._next_order()) is not Order.QUIT:
                if order is Order.SHUT_PHONES_OUT:
                    self._shut_out()
                elif not self._phone_server and self._at_rest is Phones.SHUT_OUT:
                    self._let_in(start_phone_server)
                self.desk.report(Phones.LET_IN if self._phone_server else self._at_rest)
            if not ended.wait(LAST_PAGE_SECONDS):
                stop()
            self._shut_out()

        ended = threading.Event()
        thread = threading.Thread(target=obey, daemon=True)
        thread.start()
        try:
            yield
        finally:
            ended.set()
            self.desk.send(Order.QUIT)
            thread.join()

    def _next_order(self) -> Order:
        """If the phones' server dies, they are shut out, and the pages must say so."""
        watched: list[Any] = [self._incoming, *([self._phone_server.sentinel] if self._phone_server else [])]
        order: Order = self._incoming.recv() if self._incoming in wait(watched) else Order.SHUT_PHONES_OUT
        return order

    def _let_in(self, start_phone_server: Callable[[], PhoneServer]) -> None:
        try:
            self._phone_server = start_phone_server()
        except OSError:
            return
        if not self._phone_server.comes_up():
            self._shut_out()

    def _shut_out(self) -> None:
        if self._phone_server:
            self._phone_server.stop()
            self._phone_server = None
