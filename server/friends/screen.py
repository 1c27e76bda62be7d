"""What one friend's page shows: the way in, the lobby, a match, or its result."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.core.messages import as_name, listed, say, say_count, sentences
from engine.core.setup import Setup
from server.classroom.activities.rounds import ROUNDS
from server.classroom.activities.rounds_views import RoundsPart
from server.classroom.live import version_of
from server.classroom.visit import Visit
from server.friends.match import RUNNER, Match, with_seats_for
from server.friends.party import Party
from server.friends.result import Result, result_of
from server.storage.activities import activities_of
from server.storage.classrooms import Classroom
from server.storage.students import Student
from server.web.links import public_roots, public_url
from server.web.watching import poll_again_in


class Guest(NamedTuple):
    number: int
    name: str
    away: bool


@dataclass(frozen=True)
class TablePage:
    """`me` is None before sitting down. Only those with a seat in the match have a `part`.

    `result` is this match's once it is over, and `last_result` the one before, until this friend plays on.
    """

    table: Classroom
    setup: Setup
    me: Student | None
    guests: Sequence[Guest]
    version: str
    may_start: bool
    match_number: int
    prospect: str
    part: RoundsPart | None
    result: Result | None
    last_result: Result | None

    @property
    def alone(self) -> bool:
        return len(self.guests) == 1

    @property
    def poll_seconds(self) -> int:
        return 1 if self.part and self.part.waiting else 2

    @property
    def link(self) -> str:
        return public_url("friends.page", table_id=self.table.id)

    @property
    def join_address(self) -> str:
        """Where the code is typed, if another device can get there."""
        return public_url("join.form").removeprefix("http://") if public_roots() else ""

    @property
    def roll_call(self) -> str:
        return say("Here now: {names}.", names=listed([guest.name for guest in self.guests if not guest.away], "and"))

    @property
    def absent(self) -> Sequence[Guest]:
        return [guest for guest in self.guests if guest.away]


def version_at(party: Party, visit: Visit) -> str:
    """While a friend plays, comings and goings do not redraw their page."""
    over = party.match is not None and party.match.over
    playing = visit.participant is not None and not over
    if not playing:
        poll_again_in(0)  # Nobody signals that they have gone.
    return version_of(visit.version, over, playing or (_guests(party), party.may_start, _prospect(party)))


def page_of(party: Party, part: RoundsPart | None, version: str) -> TablePage:
    match = party.match
    return TablePage(
        party.table,
        match.activity.setup if match else with_seats_for(party.setup, len(party.expected)),
        party.me,
        _guests(party),
        version,
        party.may_start,
        match.activity.number if match else 0,
        _prospect(party),
        part,
        result=result_of(party.connection, match) if match and match.over else None,
        last_result=_last_result(party) if part and not part.screen.number else None,
    )


def _guests(party: Party) -> list[Guest]:
    return [Guest(friend.number, as_name(friend.name), not party.is_here(friend)) for friend in party.friends]


def _last_result(party: Party) -> Result | None:
    """So that a quick rematch does not snatch it from someone who was still reading."""
    earlier = activities_of(party.connection, party.table.id)[:-1]
    match = Match.find(party.connection, earlier[-1].id) if earlier else None
    return result_of(party.connection, match) if match and match.over else None


def _prospect(party: Party) -> str:
    """What happens next, for someone who is not playing."""
    if party.match and not party.may_start:
        return say("A match is on. You are in line for the next one, and this page will change by itself.")
    if party.host and not party.may_start:
        return say("Waiting for {name} to start.", name=as_name(party.host.name))
    people = len(party.expected)
    game = with_seats_for(party.setup, people).game
    length = say_count("A match is {count} round.", "A match is {count} rounds.", RUNNER.option_fields(game)[ROUNDS])
    return sentences(length, _seating(game.seats, people))


def _seating(seats: int, people: int) -> str:
    if people > seats:
        return say_count(
            "There is {count} seat, so you take turns.", "There are {count} seats, so you take turns.", seats
        )
    if people < seats:
        return say_count("A computer fills {count} empty seat.", "Computers fill {count} empty seats.", seats - people)
    return ""
