"""A live page's reply may name the subjects that it shows. The page then watches those, and polls only on a change.

Only the front can hold a watch. Under another server the reply names none, and the page polls at its own pace.
"""

import json
import random
from collections.abc import Sequence

from flask import Response, after_this_request, request
from sqlalchemy import Connection

from server.storage.signals import stamps_of
from server.web.links import script_root

HOLDS_WATCHES = "oddsmith.holds_watches"
WATCH_PATH = "/-/watch"
STUDENT = "student"
LONGEST_TRUST = 120
"""Within so many seconds a page polls in any case, so a signal that was never sent leaves nobody behind for long."""


def watch(connection: Connection, subjects: Sequence[str], student_id: str = "", seconds: float | None = None) -> None:
    """Call it before reading what the page shows, so that a change in between is not missed.

    The student counts as present while the page watches. Give `seconds` if time alone will change the page.
    """
    if HOLDS_WATCHES not in request.environ:
        return
    trust = random.uniform(LONGEST_TRUST / 2, LONGEST_TRUST)  # Uneven, so that a hall does not poll all together.
    terms = {
        "url": script_root() + WATCH_PATH,
        "stamps": stamps_of(connection, subjects),
        STUDENT: student_id,
        "seconds": round(trust if seconds is None else min(trust, seconds), 1),
    }

    @after_this_request
    def name_them(response: Response) -> Response:
        response.headers.setdefault("X-Watch", json.dumps(terms))
        return response
