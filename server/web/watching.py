"""A live page's reply may name the subjects that it shows. The page then watches those, and polls only on a change.

Only the front can hold a watch. Under another server the reply names none, and the page polls at its own pace.
"""

import json
import random
from collections.abc import Sequence
from typing import Any

from flask import Response, after_this_request, g
from sqlalchemy import Connection

from server.runtime.context import this_request
from server.storage.signals import stamps_of
from server.web.links import script_root

HOLDS_WATCHES = "oddsmith.holds_watches"
WATCH_PATH = "/-/watch"
STUDENT = "student"
LONGEST_TRUST = 120
"""Within so many seconds a page polls in any case, so a signal that was never sent leaves nobody behind for long."""


def behind_front() -> bool:
    return HOLDS_WATCHES in this_request().environ


def watch(connection: Connection, subjects: Sequence[str], student_id: str = "") -> None:
    """Call it before reading what the page shows of them, so that a change in between is not missed.

    The student counts as present while the page watches.
    """
    if behind_front():
        terms = g.get("watch_terms") or _new_terms()
        terms["stamps"] |= stamps_of(connection, subjects)
        terms[STUDENT] = student_id or terms[STUDENT]


def poll_again_in(seconds: float) -> None:
    """For a watching page that may change by then without a signal. With 0, it never stops polling."""
    if terms := g.get("watch_terms"):
        terms["seconds"] = round(max(0, min(terms["seconds"], seconds)), 1)


def _new_terms() -> dict[str, Any]:
    trust = random.randint(LONGEST_TRUST // 2, LONGEST_TRUST)  # Uneven, so that a hall does not poll all together.
    terms = g.watch_terms = {"url": script_root() + WATCH_PATH, "stamps": {}, STUDENT: "", "seconds": trust}

    @after_this_request
    def name_them(response: Response) -> Response:
        response.headers.add("X-Watch", json.dumps(terms))
        return response

    return terms
