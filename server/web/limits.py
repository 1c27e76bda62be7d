"""Limits that keep one visitor from slowing the rest. Each worker process keeps its own count."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from flask import current_app

from engine.core.messages import say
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


LONG_PAGES = Lane(2, say("Other simulations or downloads are running"))
REVEALS = Lane(1, say("This tournament is paused, as another is being worked out"))


@dataclass
class _Limits:
    refilled_at: Memory[tuple[str, str], float] = field(default_factory=lambda: Memory(MOST_REMEMBERED))
    lanes: dict[Lane, tuple[threading.Semaphore, threading.Lock]] = field(default_factory=dict)


def wait_for(rate: Rate, who: str) -> float:
    """The seconds until `who` may go again, or 0."""
    refilled_at = _limits().refilled_at.get((rate.name, who)) or 0.0
    return max(0.0, refilled_at - time.monotonic() - (rate.burst - 1) * rate.seconds)


def spend(rate: Rate, who: str) -> None:
    """Counts one go against `who`."""
    refilled_at = _limits().refilled_at
    key = (rate.name, who)
    refilled_at.put(key, max(refilled_at.get(key) or 0.0, time.monotonic()) + rate.seconds)


def refuse_if_spent(rate: Rate, who: str, title: str) -> None:
    """Raises a refusal with that title while `who` has to wait."""
    if seconds := wait_for(rate, who):
        raise RefusalError(429, title, say("Wait {seconds} s, and try again.", seconds=int(seconds) + 1))


@contextmanager
def heavy_work(lane: Lane = LONG_PAGES, when: bool = True) -> Iterator[None]:
    """Keeps threads free for moves. Small jobs leave out the lane by `when`, so that a class can run them together."""
    with ExitStack() as held:
        if when:
            places, turn = _limits().lanes.setdefault(lane, (threading.Semaphore(lane.places), threading.Lock()))
            for gate, patience in ((places, 0.0), (turn, WAIT_FOR_HEAVY_WORK)):
                if not gate.acquire(timeout=patience):
                    raise RefusalError(429, lane.refusal, say("Try again in a few seconds."))
                held.callback(gate.release)
        yield


def _limits() -> _Limits:
    found: _Limits = current_app.extensions.get("limits") or current_app.extensions.setdefault("limits", _Limits())
    return found
