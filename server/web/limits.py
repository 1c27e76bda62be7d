"""Limits that keep one visitor from slowing the rest. Each worker process keeps its own count."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from flask import current_app

from server.runtime.memory import Memory
from server.web.errors import RefusalError

MOST_REMEMBERED = 20_000
WAIT_FOR_HEAVY_WORK = 2.0


@dataclass(frozen=True)
class Rate:
    """A burst of `burst` at once, and then one more every `seconds`."""

    name: str
    burst: int
    seconds: float


@dataclass(frozen=True)
class Lane:
    """Long jobs of one sort: one runs, and the rest of its `places` wait."""

    places: int
    refusal: str


LONG_PAGES = Lane(2, "Other simulations or downloads are running")
REVEALS = Lane(1, "This tournament is paused, as another is being worked out")


@dataclass
class _Limits:
    refilled_at: Memory[tuple[str, str], float] = field(default_factory=lambda: Memory(MOST_REMEMBERED))
    lanes: dict[Lane, tuple[threading.Semaphore, threading.Lock]] = field(default_factory=dict)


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
def heavy_work(lane: Lane = LONG_PAGES, when: bool = True) -> Iterator[None]:
    """Keeps threads free for moves. Small jobs leave out the lane by `when`, so that a class can run them together."""
    with ExitStack() as held:
        if when:
            places, turn = _limits().lanes.setdefault(lane, (threading.Semaphore(lane.places), threading.Lock()))
            for gate, patience in ((places, 0.0), (turn, WAIT_FOR_HEAVY_WORK)):
                if not gate.acquire(timeout=patience):
                    raise RefusalError(429, lane.refusal, "Try again in a few seconds.")
                held.callback(gate.release)
        yield


def _limits() -> _Limits:
    found: _Limits = current_app.extensions.get("limits") or current_app.extensions.setdefault("limits", _Limits())
    return found
