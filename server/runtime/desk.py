"""The desk: what a page on the server's own computer may ask of the main process, and what all workers know of it."""

import ctypes
import time
from collections.abc import Callable
from enum import Enum, IntEnum, auto
from multiprocessing.sharedctypes import RawValue

from flask import current_app

LONGEST_WAIT = 60


class Phones(IntEnum):
    SHUT_OUT = auto()
    LET_IN = auto()
    ALWAYS_IN = auto()
    """The server itself listens on the network, as with --lan."""


class Order(Enum):
    LET_PHONES_IN = auto()
    SHUT_PHONES_OUT = auto()
    QUIT = auto()


class _Board(ctypes.Structure):
    _fields_ = (
        ("phones", ctypes.c_int),
        ("busy", ctypes.c_bool),
        ("greeted_at", ctypes.c_double),
        ("greeted_root", ctypes.c_char * 64),
    )


class Desk:
    """Its state is in memory that the processes share, so it ends with the server. `send` reaches the main process."""

    def __init__(self, send: Callable[[Order], object], phones: Phones) -> None:
        self.send = send
        self._board = RawValue(_Board, phones)

    @property
    def phones(self) -> Phones:
        return Phones(self._board.phones)

    @property
    def can_shut_out(self) -> bool:
        return self.phones is Phones.LET_IN

    def ask(self, order: Order) -> None:
        """Returns once the main process has reported."""
        self._board.busy = True
        self.send(order)
        deadline = time.monotonic() + LONGEST_WAIT
        while self._board.busy and time.monotonic() < deadline:
            time.sleep(0.02)

    def report(self, phones: Phones) -> None:
        self._board.phones = phones
        self._board.busy = False

    def note_greeting(self, root: str) -> None:
        """Another device has reached the server at that address."""
        self._board.greeted_root = root.encode()
        self._board.greeted_at = time.time()

    def greeted_since(self, moment: float) -> bool:
        return bool(self._board.greeted_at >= moment)

    @property
    def proven_root(self) -> str:
        """The address that last passed the connection check, if any has."""
        return str(self._board.greeted_root.decode())


def desk() -> Desk | None:
    """There is none on a hosted service, or under another server such as `flask run`."""
    found: Desk | None = current_app.extensions.get("desk")
    return found
