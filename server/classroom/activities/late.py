"""A late joiner takes a computer's seat at a table of people, from its next round."""

import time

from server.classroom.activities.runner import Participant
from server.classroom.activities.seated import place_of
from server.storage.activities import Place, find_place, insert_places, tables_with_room
from server.storage.database import lock
from server.storage.rounds import latest_round
from server.storage.signals import signal
from server.storage.students import AWAY_SECONDS, students_at


def seat_if_late(participant: Participant) -> Place:
    """Returns their place. Where no such seat is left, they get a table, which the next late joiner may share."""
    connection = participant.connection
    activity = participant.activity.id
    place = find_place(connection, activity, participant.student.id)
    if place is None:
        lock(connection, f"seating {activity}")
        place = _among_people(participant) or place_of(participant)
        insert_places(connection, [place])
        for student, _ in students_at(connection, place.table_key).values():
            signal(connection, student.id)
    return place


def _among_people(participant: Participant) -> Place | None:
    connection = participant.connection
    activity = participant.activity
    seats = activity.setup.game.seats
    last_round = activity.options["rounds"]
    for key in tables_with_room(connection, activity.id, seats, last_round, time.time() - AWAY_SECONDS):
        lock(connection, key)
        latest = latest_round(connection, key)
        next_round = latest.number + 1 if latest else 1
        if next_round <= last_round:
            seat = min(set(range(seats)) - set(students_at(connection, key)))
            return Place(activity.id, participant.student.id, key, seat, first_round=next_round)
    return None
