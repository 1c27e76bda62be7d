"""Makes two seats of a class one, with everything that either has done."""

import json
import secrets
from dataclasses import replace

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, tuple_, update

from server.storage.homework import merge_work
from server.storage.owners import hand_over
from server.storage.rounds import latest_round, record_results, save_round
from server.storage.schema import activities, decisions, devices, notes, places, replies, results, rounds, students
from server.storage.students import Student, save_students, students_at


def merge_students(connection: Connection, old: Student, new: Student, name: str) -> None:
    """`old` ceases to be, and `new` takes that name. Needs the class's lock."""
    _merge_own_tables(connection, old, new)
    _merge_places(connection, old.id, new.id)
    _merge_in_activities(connection, old, new)
    _merge_devices(connection, old.id, new.id)
    _merge_replies(connection, old.id, new.id)
    merge_work(connection, old.id, new.id)
    hand_over(connection, old.id, new.id)
    for table in (decisions, results):
        connection.execute(update(table).where(table.c.player_id == old.id).values(player_id=new.id))
    connection.execute(delete(students).where(students.c.id == old.id))
    save_students(connection, [replace(_combined(old, new), name=name)])


def _combined(old: Student, new: Student) -> Student:
    listed = old if old.school_id and not new.school_id else new
    return replace(
        new,
        seen_at=max(old.seen_at, new.seen_at),
        acted_at=max(old.acted_at, new.acted_at),
        enrolled_at=min(old.enrolled_at, new.enrolled_at),
        seat_code=new.seat_code or old.seat_code,
        card_code=new.card_code or old.card_code,
        removed=old.removed and new.removed,
        joined=old.joined or new.joined,
        extra_time=old.extra_time or new.extra_time,
        school_id=listed.school_id,
        layout=listed.layout,
        identity_json=listed.identity_json,
    )


def _merge_own_tables(connection: Connection, old: Student, new: Student) -> None:
    """A table against computers is keyed by its activity and student. Of two, the longer is the one that goes on."""
    of_class = select(activities.c.id).where(activities.c.room_id == new.classroom_id)
    query = select(rounds.c.table_key, func.count()).where(rounds.c.owner.in_(of_class)).group_by(rounds.c.table_key)
    lengths = dict(connection.execute(query.where(_either(old.id, new.id))).all())
    for old_key in [key for key in lengths if old.id in key]:
        new_key = old_key.replace(old.id, new.id)
        set_aside = f"{new_key} {secrets.token_hex(4)}"
        if lengths[old_key] > lengths.get(new_key, 0):
            _rekey(connection, new_key, set_aside)
            _rekey(connection, old_key, new_key)
        else:
            _rekey(connection, old_key, set_aside)


def _either(old: str, new: str) -> ColumnElement[bool]:
    return rounds.c.table_key.contains(old, autoescape=True) | rounds.c.table_key.contains(new, autoescape=True)


def _rekey(connection: Connection, before: str, after: str) -> None:
    for table in (rounds, places):
        connection.execute(update(table).where(table.c.table_key == before).values(table_key=after))


def _merge_places(connection: Connection, old: str, new: str) -> None:
    """Of two places in one activity, the one that got further stands. The other is left to the computer."""
    both = select(places).where(places.c.student_id.in_([old, new])).order_by(places.c.round.desc())
    placed = set()
    for place in connection.execute(both).all():
        if place.activity_id in placed:
            _play_out(connection, place.table_key)
            its = (places.c.activity_id == place.activity_id) & (places.c.student_id == place.student_id)
            connection.execute(delete(places).where(its))
            if not place.round:  # Nobody came to it, so its results are the computer's.
                played = (results.c.owner == place.activity_id) & (results.c.player_id == place.student_id)
                connection.execute(delete(results).where(played))
        placed.add(place.activity_id)
    moved = {"student_id": new, "table_key": func.replace(places.c.table_key, old, new)}
    connection.execute(update(places).where(places.c.student_id == old).values(moved))


def _play_out(connection: Connection, table_key: str) -> None:
    """The computer ends a round that was left open, or reopening its activity would wait on an empty seat."""
    stored = latest_round(connection, table_key)
    if stored is None or stored.round.over:
        return
    while not stored.round.over:
        stored = replace(stored, round=stored.round.stand_in(stored.round.to_move[0]))
    save_round(connection, stored)
    players = {seat: student.id for seat, (student, _) in students_at(connection, table_key).items()}
    record_results(connection, stored, players)


def _merge_in_activities(connection: Connection, old: Student, new: Student) -> None:
    """An activity names students by number in `enrolled`, and by id in the rest of its JSON and in its notes."""
    for activity in connection.execute(select(activities).where(activities.c.room_id == new.classroom_id)).all():
        numbers = json.loads(activity.enrolled)
        enrolled = numbers and sorted({new.number if number == old.number else number for number in numbers})
        changes = {
            "enrolled": json.dumps(enrolled),
            "options": activity.options.replace(old.id, new.id),
            "outcome": activity.outcome.replace(old.id, new.id),
        }
        connection.execute(update(activities).where(activities.c.id == activity.id), changes)
        renamed = func.replace(notes.c.value, old.id, new.id)
        connection.execute(update(notes).where(notes.c.player_id == activity.id).values(value=renamed))


def _merge_replies(connection: Connection, old: str, new: str) -> None:
    """Where both answered one question, the answer of the seat that is kept stands."""
    question = replies.c.activity_id, replies.c.ballot
    answered = select(*question).where(replies.c.student_id == new).correlate(None)
    connection.execute(delete(replies).where(replies.c.student_id == old, tuple_(*question).in_(answered)))
    connection.execute(update(replies).where(replies.c.student_id == old).values(student_id=new))


def _merge_devices(connection: Connection, old: str, new: str) -> None:
    held = connection.execute(select(devices).where(devices.c.student_id.in_([old, new])).order_by(devices.c.in_use))
    rows = {row.device: {"device": row.device, "student_id": new, "in_use": row.in_use} for row in held}
    connection.execute(delete(devices).where(devices.c.student_id.in_([old, new])))
    if rows:
        connection.execute(insert(devices), list(rows.values()))
