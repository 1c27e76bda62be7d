"""A match: a few rounds at one of a class's tables, which grows to seat the friends who have come."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from engine.core.fields import InputError
from engine.core.setup import Setup
from server.classroom.activities.rounds_views import RoundsPart
from server.classroom.activities.runner import Participant
from server.classroom.activities.seated import Seated
from server.classroom.activities.tables import Tables
from server.play.screen import Screen
from server.storage.activities import Activity, find_activity, places_in
from server.storage.rounds import StoredRound, latest_round


class FriendsTables(Tables):
    def _part(self, participant: Participant, seated: Seated, stepped: Screen | None = None) -> RoundsPart:
        """The match's result takes the place of a farewell. No level is shown: a seat's is not the player's own."""
        part = super()._part(participant, seated, stepped)
        return replace(part, screen=replace(part.screen, mastery=None), farewell="")


RUNNER = FriendsTables()


@dataclass(frozen=True)
class Match:
    """`seats` has each playing friend's seat, by their id."""

    activity: Activity
    table_key: str
    seats: Mapping[str, int]
    latest: StoredRound | None

    @staticmethod
    def find(connection: Connection, activity_id: str) -> "Match | None":
        activity = find_activity(connection, activity_id)
        if activity is None:
            return None
        places = places_in(connection, activity.id)
        key = places[0].table_key
        return Match(activity, key, {place.student_id: place.seat for place in places}, latest_round(connection, key))

    @property
    def over(self) -> bool:
        latest = self.latest
        return latest is not None and latest.round.over and latest.number == self.activity.options["rounds"]


def with_seats_for(setup: Setup, people: int) -> Setup:
    """The same rules with more players, as far as the game and its computer players allow."""
    for players in range(people, setup.game.seats, -1):
        try:
            return Setup.read(type(setup.game), setup.parameters | {"players": str(players)})
        except InputError:
            continue
    return setup
