"""What makes one server process quick under granian."""

import gc
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import closing
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

THREADS = 8
"""Most are spares, for slow pages and phones that vanish in mid-form. With 64, a busy worker is a quarter slower."""
LONGEST_TURN = 0.02


class Worker:
    """Requests take turns, `abreast` at a time, as threads that interleave waste time trading the interpreter.

    A turn lapses after LONGEST_TURN. The request goes on, but nobody waits for it, so a slow one holds up no class.
    """

    def __init__(self, app: WSGIApplication, abreast: int) -> None:
        self._app = app
        self._abreast = abreast
        self._changed = threading.Condition()
        self._lapses: dict[int, float] = {}
        self._waiting = 0
        # A move gives up the interpreter at every query. Behind a busy thread it would wait 5 ms each time.
        sys.setswitchinterval(0.0005)
        gc.set_threshold(10_000)  # A request frees nearly all that it makes, so frequent collections find little.
        gc.freeze()  # What is loaded by now lives for good, and scanning it would pause every request.

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with self._changed:
            while len(self._lapses) >= self._abreast:
                oldest, lapses = next(iter(self._lapses.items()))
                if (left := lapses - time.monotonic()) > 0:
                    # Each turn ahead may run its length, and waking sooner would only take time from it.
                    self._waiting += 1
                    self._changed.wait(left + LONGEST_TURN * (self._waiting - 1))
                    self._waiting -= 1
                else:
                    del self._lapses[oldest]
            self._lapses[threading.get_ident()] = time.monotonic() + LONGEST_TURN
        try:
            return self._in_one_piece(environ, start_response)
        finally:
            with self._changed:
                self._lapses.pop(threading.get_ident(), None)
                self._changed.notify()

    def _in_one_piece(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """granian sends a list in one write. It streams anything else, which only a download needs."""
        sized = False

        def start(status: str, headers: list[tuple[str, str]], *more: Any) -> Any:
            nonlocal sized
            sized = any(name == "Content-Length" for name, _ in headers)
            return start_response(status, headers, *more)

        body: Any = self._app(environ, start)
        if sized:
            with closing(body):
                body = list(body)
        reply: Iterable[bytes] = body
        return reply
