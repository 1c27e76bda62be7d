"""The guard on every form: one script must not fill the disk. docs/reliability.md works out what it still can write."""

from collections.abc import Callable
from typing import Any

from flask import Flask, current_app

from engine.core.messages import say
from server.runtime.context import this_request, this_session
from server.storage.database import database
from server.storage.space import is_short_of_space
from server.web import limits
from server.web.errors import RefusalError
from server.web.limits import Rate
from server.web.pace import View

OWN_WRITES = Rate("own writes", burst=10_000, seconds=0.1)
SHARED_WRITES = Rate("shared writes", burst=1_000_000, seconds=0.05)
NEW_PLAYERS = Rate("new players", burst=10_000, seconds=2)
BYTES_IN_A_WRITE = 1000
"""A long form counts as several writes."""

NO_SPACE = say("The server is nearly out of disk space")
_TOO_FAST = say("That is faster than anyone plays")
_BUSY_NETWORK = say("Too much has come from your network")
_NEED_NO_SPACE: set[Callable[..., Any]] = set()


def needs_no_space(view: View) -> View:
    """Goes under the route of a view that deletes, or stores nothing. It still works when the disk is nearly full."""
    _NEED_NO_SPACE.add(view)
    return view


def guard_writes(app: Flask) -> None:
    """Call it after `protect`, so that a forged form spends nobody's allowance."""
    app.before_request(_guard)


def _guard() -> None:
    asked = this_request()
    if asked.method != "POST" or not asked.endpoint:
        return
    if is_short_of_space(database()) and current_app.view_functions[asked.endpoint] not in _NEED_NO_SPACE:
        advice = say("Nothing was changed. You can still read, download and delete. Tell whoever runs it.")
        raise RefusalError(503, NO_SPACE, advice)
    writes = 1 + (asked.content_length or 0) // BYTES_IN_A_WRITE
    address = limits.network_of(asked.remote_addr)
    device = this_session().get("device")
    if not (device and limits.has_spent(OWN_WRITES, device)):
        limits.take(NEW_PLAYERS, address, _BUSY_NETWORK)
    if device:
        limits.take(OWN_WRITES, device, _TOO_FAST, writes)
    limits.take(SHARED_WRITES, address, _BUSY_NETWORK, writes)
