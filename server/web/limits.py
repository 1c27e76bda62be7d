"""Limits that keep one visitor from slowing the rest. Each worker process keeps its own count."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network

from flask import request

from engine.core.messages import say
from server.runtime.context import this_app
from server.runtime.memory import Memory
from server.web.errors import RefusalError

MOST_REMEMBERED = 20_000
WAIT_FOR_HEAVY_WORK = 2.0
LANE = "oddsmith.lane"
"""In a request's environ, if the front can queue it: the Lane that it runs in, or None."""
WANTED_LANE = "oddsmith.wanted_lane"
"""Asks the front to drop the reply, and serve the request afresh in that Lane."""


@dataclass(frozen=True)
class Rate:
    """A burst of `burst` at once, and then one more every `seconds`."""

    name: str
    burst: int
    seconds: float


@dataclass(frozen=True)
class Lane:
    """Long jobs of one sort. The front queues pages for its `threads`, so that those who wait hold none.

    A form, and any request under `flask run`, has to wait in a thread: one runs, and the rest of its `places` wait.
    """

    places: int
    refusal: str
    threads: int = 1


_OTHERS_RUNNING = say("Other simulations or downloads are running")
LONG_PAGES = Lane(2, _OTHERS_RUNNING)
DOWNLOADS = Lane(2, _OTHERS_RUNNING, threads=2)


NEW_SEATS = Rate("new seats", burst=20_000, seconds=2)


@dataclass
class _Limits:
    refilled_at: Memory[tuple[str, str], float] = field(default_factory=lambda: Memory(MOST_REMEMBERED))
    lanes: dict[Lane, tuple[threading.Semaphore, threading.Lock]] = field(default_factory=dict)


def address() -> str:
    """Where this request came from, as limits count it."""
    return network_of(request.remote_addr)


@lru_cache(maxsize=1024)
def network_of(peer: str | None) -> str:
    """One subscriber has a whole /64 of IPv6, so that counts as one address."""
    with suppress(ValueError):
        found = IPv6Address(peer)
        return str(found.ipv4_mapped or IPv6Network((int(found), 64), strict=False))
    return peer or ""


def has_spent(rate: Rate, who: str) -> bool:
    """Whether this worker remembers any go of theirs."""
    return _limits().refilled_at.get((rate.name, who)) is not None


def wait_for(rate: Rate, who: str) -> float:
    """The seconds until `who` may go again, or 0."""
    refilled_at = _limits().refilled_at.get((rate.name, who)) or 0.0
    return max(0.0, refilled_at - time.monotonic() - (rate.burst - 1) * rate.seconds)


def spend(rate: Rate, who: str, goes: int = 1) -> None:
    """Counts them against `who`."""
    refilled_at = _limits().refilled_at
    key = (rate.name, who)
    refilled_at.put(key, max(refilled_at.get(key) or 0.0, time.monotonic()) + goes * rate.seconds)


def refuse_if_spent(rate: Rate, who: str, title: str) -> None:
    """Raises a refusal with that title while `who` has to wait."""
    if seconds := wait_for(rate, who):
        raise RefusalError(429, title, say("Wait {seconds} s, and try again.", seconds=int(seconds) + 1))


def take(rate: Rate, who: str, title: str, goes: int = 1) -> None:
    """Refuses with that title, or else counts."""
    refuse_if_spent(rate, who, title)
    spend(rate, who, goes)


def take_seats(count: int) -> None:
    """For new students, whether they join or come on a roster."""
    if count:
        take(NEW_SEATS, address(), say("That is a lot of new students"), count)


@contextmanager
def heavy_work(lane: Lane = LONG_PAGES, when: bool = True) -> Iterator[None]:
    """Keeps threads free for moves. Small jobs leave out the lane by `when`, so that a class can run them together."""
    busy = RefusalError(429, lane.refusal, say("Try again in a few seconds."))
    with ExitStack() as held:
        if when and LANE not in request.environ:
            places, turn = _limits().lanes.setdefault(lane, (threading.Semaphore(lane.places), threading.Lock()))
            for gate, patience in ((places, 0.0), (turn, WAIT_FOR_HEAVY_WORK)):
                if not gate.acquire(timeout=patience):
                    raise busy
                held.callback(gate.release)
        elif when and request.environ[LANE] is None:
            request.environ[WANTED_LANE] = lane
            raise busy
        yield


def _limits() -> _Limits:
    extensions = this_app().extensions
    found: _Limits = extensions.get("limits") or extensions.setdefault("limits", _Limits())
    return found
