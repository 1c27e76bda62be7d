"""Limits that keep one visitor from slowing the rest. Each worker process keeps its own count."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from flask import current_app

from server.errors import RefusalError
from server.memory import Memory

MOST_REMEMBERED = 20_000
WAIT_FOR_HEAVY_WORK = 2.0


@dataclass(frozen=True)
class Rate:
    """A burst of `burst` at once, and then one more every `seconds`."""

    name: str
    burst: int
    seconds: float


@dataclass
class _Limits:
    refilled_at: Memory[tuple[str, str], float] = field(default_factory=lambda: Memory(MOST_REMEMBERED))
    heavy: threading.Lock = field(default_factory=threading.Lock)
    heavy_queue: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(2))


def wait_for(rate: Rate, who: str) -> float:
    """The seconds until `who` may go again, or 0."""
    refilled_at = _limits().refilled_at.get((rate.name, who)) or 0.0
    return max(0.0, refilled_at - time.monotonic() - (rate.burst - 1) * rate.seconds)


def spend(rate: Rate, who: str) -> None:
    refilled_at, key = _limits().refilled_at, (rate.name, who)
    refilled_at.put(key, max(refilled_at.get(key) or 0.0, time.monotonic()) + rate.seconds)


def refuse_if_spent(rate: Rate, who: str, title: str) -> None:
    if seconds := wait_for(rate, who):
        raise RefusalError(429, title, f"Wait {int(seconds) + 1} s, and try again.")


@contextmanager
def heavy_work() -> Iterator[None]:
    """One at a time, with one more waiting, so that most of a worker's threads stay free for moves."""
    limits = _limits()
    busy = RefusalError(429, "Other simulations are running", "Try again in a few seconds.")
    if not limits.heavy_queue.acquire(blocking=False):
        raise busy
    try:
        if not limits.heavy.acquire(timeout=WAIT_FOR_HEAVY_WORK):
            raise busy
        try:
            yield
        finally:
            limits.heavy.release()
    finally:
        limits.heavy_queue.release()


def _limits() -> _Limits:
    found: _Limits = current_app.extensions.get("limits") or current_app.extensions.setdefault("limits", _Limits())
    return found
