"""The friends at a table: who is here, who may start a match, and who gets a seat in it."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection
from werkzeug.utils import cached_property  # On Python 3.11, functools' would make all threads' queries take turns.

from engine.core.setup import Setup
from server.friends.match import Match
from server.storage.activities import activities_of, places_in
from server.storage.classrooms import Classroom
from server.storage.students import Student, students_of

GONE_SECONDS = 120  # Long enough to send the link from another app.


@dataclass(frozen=True)
class Party:
    """As `me` finds it, who is here whenever they were last seen. A `match` stays until the next begins."""

    connection: Connection
    table: Classroom
    me: Student | None

    @property
    def setup(self) -> Setup:
        return Setup.from_key(self.table.friends_setup)

    @cached_property
    def friends(self) -> Sequence[Student]:
        """In order of arrival, without those who have pressed Leave."""
        return [friend for friend in students_of(self.connection, self.table.id) if not friend.removed]

    @cached_property
    def match(self) -> Match | None:
        return Match.find(self.connection, self.table.activity_id)

    def is_here(self, friend: Student) -> bool:
        return not friend.away or (self.me is not None and friend.id == self.me.id)

    @property
    def expected(self) -> Sequence[Student]:
        """Those who are here, or were a moment ago."""
        since = time.time() - GONE_SECONDS
        return [friend for friend in self.friends if self.is_here(friend) or friend.seen_at > since]

    @property
    def host(self) -> Student | None:
        """The first to have come of those who are here, so that a table outlives whoever opened it."""
        return next(filter(self.is_here, self.friends), None)

    @property
    def may_start(self) -> bool:
        """The host starts the first match. Anyone starts the next, once this one is over or its players have gone."""
        if self.me is None:
            return False
        if self.match is None:
            return self.host is not None and self.host.id == self.me.id
        return self.match.over or not any(friend.id in self.match.seats for friend in self.expected)

    def line_up(self, seats: int) -> Sequence[Student]:
        """Those who are here come first, and of them, those who have waited longest."""
        last_match = self._last_matches()
        queue = sorted(self.expected, key=lambda friend: (not self.is_here(friend), last_match.get(friend.id, 0)))
        return queue[:seats]

    def _last_matches(self) -> Mapping[str, int]:
        """By friend, the number of the last match in which they had a seat."""
        matches = activities_of(self.connection, self.table.id)
        return {place.student_id: match.number for match in matches for place in places_in(self.connection, match.id)}
