"""What a roster would do to a class, and doing it. Nobody is ever removed, and a second time changes nothing."""

import json
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from sqlalchemy import Connection

from engine.core.fields import InputError
from engine.core.messages import as_name, say
from server.classroom.joining import MOST_STUDENTS
from server.classroom.names import TakenNames, name_key, unnumbered
from server.roster.entries import Entry
from server.roster.matching import listed_name, match
from server.roster.reading import TOO_MANY, Doubt, Roster
from server.storage.students import Layout, Student, insert_students, save_students
from server.web.limits import take_seats
from server.web.security import new_id


class Change(NamedTuple):
    line: int
    before: Student | None
    after: Student

    @property
    def words(self) -> str:
        if self.before is None:
            return say("New")
        if self.before.name != self.after.name:
            return say("Was {name}", name=as_name(self.before.name))
        if not self.before.on_roster:
            return say("Already joined")
        return say("No change") if self.before == self.after else say("Updated")


@dataclass(frozen=True)
class Import:
    changes: Sequence[Change]
    doubts: Sequence[Doubt]

    @property
    def added(self) -> list[Student]:
        return [change.after for change in self.changes if change.before is None]

    @property
    def updated(self) -> list[Student]:
        return [change.after for change in self.changes if change.before not in (None, change.after)]

    @property
    def summary(self) -> str:
        return say(
            "New: {added}. Updated: {updated}. Unchanged: {same}. Lines left out: {left_out}.",
            added=len(self.added),
            updated=len(self.updated),
            same=len(self.changes) - len(self.added) - len(self.updated),
            left_out=sum(doubt.left_out for doubt in self.doubts),
        )

    def carry_out(self, connection: Connection) -> None:
        """Needs the class's lock."""
        take_seats(len(self.added))
        insert_students(connection, self.added)
        save_students(connection, self.updated)


def plan_import(roster: Roster, classroom_id: str, everyone: Sequence[Student]) -> Import:
    """Raises InputError if the class would be too large."""
    seats = match(roster.entries, everyone)
    if sum(not student.removed for student in everyone) + len(roster.entries) - len(seats) > MOST_STUDENTS:
        raise InputError("roster", TOO_MANY)
    taken = TakenNames(student.name for student in everyone)
    numbers = count(max((student.number for student in everyone), default=0) + 1)
    changes = []
    for entry in roster.entries:
        before = seats.get(entry.line)
        seat = before or Student(new_id(), classroom_id, next(numbers), "", 0, 0, joined=False, enrolled_at=time.time())
        named = replace(seat, name=_name(entry, seat, taken))
        changes.append(Change(entry.line, before, _identified(named, entry, roster.layout)))
    return Import(changes, sorted([*roster.doubts, *_doubts(changes, everyone)]))


def _name(entry: Entry, seat: Student, taken: TakenNames) -> str:
    """A name that the teacher has changed by hand stays, until the roster's own changes."""
    if seat.name and entry.name in (listed_name(seat), unnumbered(seat.name)):
        return seat.name
    taken.give_up(seat.name)
    return taken.take(entry.name)


def _identified(seat: Student, entry: Entry, layout: Layout) -> Student:
    """A roster that says less than the last one takes nothing away."""
    zeros_lost = seat.school_id != entry.school_id == seat.school_id.lstrip("0")
    email_only = "@" in entry.school_id and "@" not in seat.school_id
    if seat.school_id and (not entry.ids or zeros_lost or email_only):
        return seat
    if layout == Layout.PLAIN and seat.layout in (Layout.MOODLE, Layout.CANVAS):
        return replace(seat, school_id=entry.school_id)
    if layout == Layout.MOODLE and seat.layout == Layout.CANVAS:
        # Canvas needs its own columns back. Moodle's go first, since the first of each role names the student.
        kept = {heading: cell for heading, cell in seat.identity.items() if heading not in entry.identity}
        return replace(seat, school_id=entry.school_id, identity_json=json.dumps({**entry.identity, **kept}))
    return replace(seat, school_id=entry.school_id, layout=layout, identity_json=json.dumps(entry.identity))


def _doubts(changes: Sequence[Change], everyone: Sequence[Student]) -> list[Doubt]:
    named = Counter(name_key(student.name) for student in everyone if not student.removed)
    doubts = []
    for line, before, after in changes:
        key = name_key(after.name)
        if before is None and key and named[key]:
            words = say("Someone else has this name, so this is a new seat: {name}.", name=as_name(after.name))
            doubts.append(Doubt(line, words))
        elif before and before.removed:
            doubts.append(Doubt(line, say("You removed {name}, who stays removed.", name=before.name)))
        elif before and set(key).isdisjoint(name_key(before.name)) and before.name != after.name:
            doubts.append(Doubt(line, say("This ID belongs to {name}, who would be renamed.", name=before.name)))
        named[key] += before is None
    return doubts
