"""What each seat at a table of students can see, and whose page must hear of a change.

A seat hears only of what it may see, so that not even the timing of an update tells of a hidden move.
"""

from sqlalchemy import Connection

from server.classroom.activities.clock import Clock
from server.classroom.activities.seated import Seated
from server.storage.activities import Activity, Place
from server.storage.signals import signal


def sight_of(seated: Seated, activity: Activity) -> object:
    place = seated.place
    latest = seated.latest
    position = latest and (latest.number, latest.round.over, None if seated.early else latest.round.view(place.seat))
    deadline = Clock(seated, activity).deadline_shown()
    return sorted(seated.table.names.items()), place.round, place.covered, position, deadline


def signal_changes(connection: Connection, activity: Activity, before: Seated, after: Seated) -> None:
    for seat, (student, _) in after.company.items():
        if sight_of(_from_seat(before, seat), activity) != sight_of(_from_seat(after, seat), activity):
            signal(connection, student.id)


def _from_seat(seated: Seated, seat: int) -> Seated:
    """Nobody can change the round that a classmate is looking at, so any will do."""
    if seat == seated.place.seat:
        return seated
    student, covered = seated.company[seat]
    place = Place(seated.place.activity_id, student.id, seated.place.table_key, seat, covered=covered)
    return Seated(place, seated.table, seated.company, seated.latest)
