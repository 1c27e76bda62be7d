"""One worker's way in: it reads each request whole, picks its lane, and sheds what has waited too long."""

import asyncio
import gc
import sys
import time
from contextlib import closing, suppress
from functools import partial
from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import Flask

from server.front import refusals
from server.front.lanes import BatchLane, Job, ThreadLane
from server.front.patience import Patience
from server.front.watches import Watches
from server.front.wsgi import Receive, Reply, Scope, Send, call, environ_of, set_body
from server.storage.database import Database
from server.storage.write_ahead_log import FlushError
from server.web.limits import LANE, WANTED_LANE, Lane
from server.web.pace import quick_paths
from server.web.security import LARGEST_REQUEST
from server.web.watching import WATCH_PATH

BODY_SECONDS = 20
STALE_SECONDS = 3.5
"""A request that has waited this long is refused unread. A phone gives a poll 4 s."""
SWAMPED_STALE_SECONDS = 0.4
HEAVY_STALE_SECONDS = 45
LARGEST_UPLOAD = 8 * 2**20
"""No route takes more. Each has a limit of its own, which Flask applies."""
UPLOADS_AT_ONCE = 8
SLOW_READER_SECONDS = 30


class Gateway:
    """An ASGI application around the Flask one."""

    def __init__(self, app: Flask) -> None:
        database: Database = app.extensions["database"]
        self._app = app
        self._is_quick = quick_paths(app)
        # PostgreSQL is another process, so one request can work while another waits for it.
        self._quick_lane = BatchLane(database.log) if database.log else ThreadLane()
        self._quick_patience = Patience(STALE_SECONDS, SWAMPED_STALE_SECONDS)
        self._slow_lane = ThreadLane()
        self._heavy_lanes: dict[Lane, ThreadLane] = {}
        self._watches = Watches(database)
        self._uploads = asyncio.Semaphore(UPLOADS_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        environ = environ_of(scope)
        if environ["PATH_INFO"].endswith(WATCH_PATH) and environ["REQUEST_METHOD"] == "GET":
            reply = await self._watches.hold(environ["QUERY_STRING"], receive)
        elif await self._read_body(environ, receive):
            reply = await self._serve(environ, send)
        else:
            reply = refusals.refuse(self._app, environ, refusals.CUT_SHORT)
        if reply.chunks is None:
            await send(reply.start)
            await send({"type": "http.response.body", "body": reply.body})

    async def _read_body(self, environ: WSGIEnvironment, receive: Receive) -> bool:
        """False if it did not all come in time. One that is too large is left for Flask to refuse."""
        promised = int(environ.get("CONTENT_LENGTH", LARGEST_UPLOAD if "HTTP_TRANSFER_ENCODING" in environ else 0))
        if not 0 < promised <= LARGEST_UPLOAD:
            return True
        try:
            async with asyncio.timeout(BODY_SECONDS):
                if promised <= LARGEST_REQUEST:
                    body = await _body_from(receive)
                else:
                    async with self._uploads:
                        body = await _body_from(receive)
        except (TimeoutError, ConnectionError):
            return False
        whole = "CONTENT_LENGTH" not in environ or len(body) == promised
        set_body(environ, body)
        return whole

    async def _serve(self, environ: WSGIEnvironment, send: Send) -> Reply:
        if not self._is_quick(environ["REQUEST_METHOD"], environ["PATH_INFO"]):
            return await self._serve_slowly(environ, send)
        try:
            return await self._quick_lane.run(self._job(environ, self._quick_patience))
        except FlushError as error:
            self._app.logger.error("The database could not be flushed to the disk: %s", error)
            return refusals.refuse(self._app, environ, refusals.UNFLUSHED)

    async def _serve_slowly(self, environ: WSGIEnvironment, send: Send) -> Reply:
        """A page that turns out to be heavy work is begun afresh in that work's own lane, where it may wait long."""
        loop = asyncio.get_running_loop()

        async def run(lane: ThreadLane, job: Job) -> Reply:
            return await lane.run(lambda: _streamed(job(), send, loop))

        first_try = environ | {LANE: None} if environ["REQUEST_METHOD"] == "GET" else environ
        reply = await run(self._slow_lane, self._job(first_try, Patience(STALE_SECONDS)))
        if wanted := first_try.get(WANTED_LANE):
            if wanted not in self._heavy_lanes:
                self._heavy_lanes[wanted] = ThreadLane(wanted.threads)
            job = self._job(environ | {LANE: wanted}, Patience(HEAVY_STALE_SECONDS))
            return await run(self._heavy_lanes[wanted], job)
        return reply

    def _job(self, environ: WSGIEnvironment, patience: Patience) -> Job:
        return partial(self._call_unless_stale, environ, patience, time.monotonic())

    def _call_unless_stale(self, environ: WSGIEnvironment, patience: Patience, queued_at: float) -> Reply:
        if patience.runs_out(queued_at, now=time.monotonic()):
            return refusals.refuse(self._app, environ, refusals.BUSY)
        return call(self._app, environ)


def tune_interpreter() -> None:
    """For a worker process, once its app is made."""
    # A move gives up the interpreter at every query. Behind a busy thread it would wait 5 ms each time.
    sys.setswitchinterval(0.0005)
    gc.set_threshold(10_000)  # A request frees nearly all that it makes, so frequent collections find little.
    gc.freeze()  # What is loaded by now lives for good, and scanning it would pause every request.


async def _body_from(receive: Receive) -> bytes:
    body = bytearray()
    while len(body) <= LARGEST_UPLOAD:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionResetError
        body += message.get("body", b"")
        if not message.get("more_body"):
            break
    return bytes(body)


def _streamed(reply: Reply, send: Send, loop: asyncio.AbstractEventLoop) -> Reply:
    """Sends a download from the thread that began it, where its request's context is."""

    async def send_in_time(message: dict[str, Any]) -> None:
        async with asyncio.timeout(SLOW_READER_SECONDS):
            await send(message)

    def pass_on(message: dict[str, Any]) -> None:
        asyncio.run_coroutine_threadsafe(send_in_time(message), loop).result()

    chunks: Any = reply.chunks
    if chunks is not None:
        with closing(chunks), suppress(TimeoutError):
            pass_on(reply.start)
            for chunk in chunks:
                pass_on({"type": "http.response.body", "body": chunk, "more_body": True})
            pass_on({"type": "http.response.body", "body": b""})
    return reply
