"""What makes one server process quick under granian."""

import gc
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import closing
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

THREADS = 4
LONGEST_TURN = 0.02


class Worker:
    """Requests take turns, since threads that interleave spend a fifth of their time handing the interpreter over.

    Nobody waits for a request that has run longer than LONGEST_TURN, so a slow one holds up no class.
    """

    def __init__(self, app: WSGIApplication) -> None:
        self._app, self._turn, self._turn_began = app, threading.Lock(), 0.0
        # A move gives up the interpreter at every query. Behind a busy thread it would wait 5 ms each time.
        sys.setswitchinterval(0.0005)
        gc.freeze()  # What is loaded by now lives for good, and scanning it would pause every request.

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not self._turn.acquire(timeout=max(0, self._turn_began + LONGEST_TURN - time.monotonic())):
            return self._in_one_piece(environ, start_response)
        try:
            self._turn_began = time.monotonic()
            return self._in_one_piece(environ, start_response)
        finally:
            self._turn.release()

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
