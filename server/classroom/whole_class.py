"""The projector's page and the teacher's, whose cost grows with the class. Their version is a hash of the markup.

A move signals neither, or all moves would queue for one row. So they poll, and watch only to hear of a command at once.
"""

import time
from collections.abc import Callable
from typing import NamedTuple

from flask import Response, g, make_response
from sqlalchemy import Connection

from server.classroom.live import unchanged, version_of
from server.runtime.memory import Memory
from server.storage.classrooms import Classroom
from server.storage.presence import Pulse, pulse_of
from server.web.languages import language
from server.web.links import script_root
from server.web.watching import poll_again_in, watch

LARGE_CLASS = 100
REST_FOR_EACH_SECOND = 30
"""A large class's page rests so long after it is drawn, as the moves need the interpreter. A command ends the rest."""
LONGEST_REST = 6
LONGEST_UNDRAWN = 20
_VERSION_HERE = "version-to-come"


class _Drawing(NamedTuple):
    """It has `settled` if the one before was the same."""

    markup: str
    version: str
    pulse: Pulse
    made_at: float
    rest: float
    settled: bool

    def will_do(self, pulse: Pulse) -> bool:
        age = time.monotonic() - self.made_at
        quiet = self.settled and pulse == self.pulse
        return pulse.joined >= LARGE_CLASS and age < (LONGEST_UNDRAWN if quiet else self.rest)


_drawings: Memory[object, _Drawing] = Memory(16)


def live_reply(connection: Connection, classroom: Classroom, viewer: str, draw: Callable[[str], str]) -> Response:
    """`draw` makes the fragment, given its version. All with the same `viewer` may be sent the same one."""
    watch(connection, [classroom.id])
    poll_again_in(0)
    key = classroom, viewer, language(), script_root()
    pulse = pulse_of(connection, classroom.id)
    drawing = _drawings.get(key)
    if drawing is None or not drawing.will_do(pulse):
        drawing = _drawings.put(key, _drawn(draw, pulse, drawing))
    return Response(status=204) if unchanged(drawing.version) else make_response(drawing.markup)


def _drawn(draw: Callable[[str], str], pulse: Pulse, last: _Drawing | None) -> _Drawing:
    began = time.thread_time()
    markup = draw(_VERSION_HERE)
    version = version_of(markup.replace(g.get("csrf_token", ""), ""))  # The token is dated to the second.
    return _Drawing(
        markup.replace(f"v={_VERSION_HERE}", f"v={version}", 1),
        version,
        pulse,
        made_at=time.monotonic(),
        rest=min(LONGEST_REST, REST_FOR_EACH_SECOND * (time.thread_time() - began)),
        settled=last is not None and last.version == version,
    )
