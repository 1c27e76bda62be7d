"""Where Flask does its work."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from server.front.wsgi import Reply
from server.storage.write_ahead_log import WriteAheadLog

Job = Callable[[], Reply]

THREADS = 4
BATCH_SECONDS = 0.025
"""A request needs several turns of the loop to be read and answered, and each may wait for a batch."""
STALL_SECONDS = 1.0
CAUTIOUS_SECONDS = 5.0


class ThreadLane:
    """A few jobs at once, in order of arrival."""

    def __init__(self, threads: int = THREADS) -> None:
        self._threads = ThreadPoolExecutor(threads)

    def run(self, job: Job) -> "asyncio.Future[Reply]":
        return asyncio.get_running_loop().run_in_executor(self._threads, job)


class BatchLane:
    """Quick jobs on SQLite, done on the event loop itself, as handing each to a thread would cost a quarter more.

    A batch shares one flush to the disk, and its replies wait for that. A job that stalls holds up the whole worker,
    so for a while after one, jobs go to threads.
    """

    def __init__(self, log: WriteAheadLog) -> None:
        self._log = log
        self._waiting: deque[tuple[Job, asyncio.Future[Reply]]] = deque()
        self._flusher = ThreadPoolExecutor(1)
        self._threads = ThreadLane()
        self._cautious_until = 0.0

    def run(self, job: Job) -> "asyncio.Future[Reply]":
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._run_batch, loop)
        reply: asyncio.Future[Reply] = loop.create_future()
        self._waiting.append((job, reply))
        return reply

    def _run_batch(self, loop: asyncio.AbstractEventLoop) -> None:
        began = time.monotonic()
        commits_before = self._log.commits
        done = []
        with self._log.flushed_by_caller():
            while self._waiting and time.monotonic() < began + BATCH_SECONDS:
                job, reply = self._waiting.popleft()
                if began < self._cautious_until:
                    self._threads.run(job).add_done_callback(partial(_pass_on, reply))
                    continue
                try:
                    done.append((reply, job()))
                except Exception as error:
                    _settle(reply, error)
        if time.monotonic() > began + STALL_SECONDS:
            self._cautious_until = time.monotonic() + CAUTIOUS_SECONDS
        if self._waiting:
            loop.call_soon(self._run_batch, loop)
        if self._log.commits == commits_before:
            _answer(done)
        else:
            flush = loop.run_in_executor(self._flusher, self._log.flush, self._log.commits)
            flush.add_done_callback(lambda _: _answer(done, flush.exception()))


def _answer(done: list[tuple["asyncio.Future[Reply]", Reply]], error: BaseException | None = None) -> None:
    for future, reply in done:
        _settle(future, error or reply)


def _pass_on(future: "asyncio.Future[Reply]", finished: "asyncio.Future[Reply]") -> None:
    _settle(future, finished.exception() or finished.result())


def _settle(future: "asyncio.Future[Reply]", outcome: Reply | BaseException) -> None:
    if future.cancelled():
        return
    if isinstance(outcome, BaseException):
        future.set_exception(outcome)
    else:
        future.set_result(outcome)
