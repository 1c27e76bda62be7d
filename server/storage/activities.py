"""A class's activities, and its students' places at tables."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, fields, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Any

from sqlalchemy import Connection, bindparam, func, insert, select, update

from engine.core.setup import Setup
from engine.teaching.plans import ActivityType
from server.storage.prepared import Prepared
from server.storage.schema import activities, devices, places, rooms, rounds, students
from server.storage.students import Student


class Phase(StrEnum):
    OPEN = "open"
    PAUSED = "paused"
    VOTES = "votes"  # Closed, with the votes on show and the answer still held.
    REVEALED = "revealed"
    ENDED = "ended"


@dataclass(frozen=True)
class Activity:
    """`outcome` is JSON. `answered` stays set once the answer is out. A resume moves `opened_at`."""

    id: str
    classroom_id: str
    number: int
    type: ActivityType
    setup_key: str
    options_json: str
    opened_at: float
    phase: Phase = Phase.OPEN
    ballot: int = 0
    answered: bool = False
    outcome: str = "null"
    enrolled_json: str = "null"
    hands_json: str = "{}"

    @property
    def has_game(self) -> bool:
        return bool(self.setup_key)

    @property
    def setup(self) -> Setup:
        """Only for one that `has_game`."""
        return Setup.from_key(self.setup_key)

    def hands(self, ballot: int = 0) -> Counter[str]:
        """The show of hands that the teacher typed in for that ballot."""
        return Counter(json.loads(self.hands_json).get(str(ballot), {}))

    @cached_property
    def options(self) -> Mapping[str, Any]:
        options: Mapping[str, Any] = json.loads(self.options_json)
        return options

    @cached_property
    def enrolled(self) -> frozenset[int] | None:
        """The numbers of the students who were in the class while it was in play. None if that was not recorded."""
        numbers = json.loads(self.enrolled_json)
        return None if numbers is None else frozenset(numbers)

    def was_open_to(self, student: Student) -> bool:
        enrolled = self.enrolled is None or student.number in self.enrolled
        return bool(student.joined) and (enrolled or (self.in_play and not student.removed))

    @property
    def in_play(self) -> bool:
        return self.phase in (Phase.OPEN, Phase.PAUSED)

    @property
    def answer_is_out(self) -> bool:
        return self.phase == Phase.REVEALED or (self.phase == Phase.ENDED and bool(self.answered))

    @property
    def mark(self) -> str:
        """Forms carry it, so that one sent late or twice is known."""
        return f"{self.number}.{self.ballot}.{self.phase}"


@dataclass(frozen=True)
class Place:
    """`round` is the one that the student is looking at. While `covered`, the computer waits less for them.

    A late joiner's seat was a computer's until `first_round`.
    """

    activity_id: str
    student_id: str
    table_key: str
    seat: int
    round: int = 0
    covered: bool = False
    first_round: int = 1


_COLUMN_NAMES = {
    "classroom_id": "room_id",
    "type": "kind",
    "setup_key": "setup",
    "options_json": "options",
    "enrolled_json": "enrolled",
    "hands_json": "hands",
}
_FIELDS = [field.name for field in fields(Activity)]
_COLUMNS = [_COLUMN_NAMES.get(name, name) for name in _FIELDS]
_ACTIVITIES = select(*(activities.c[name] for name in _COLUMNS))
_ACTIVITY = Prepared(_ACTIVITIES.where(activities.c.id == bindparam("activity")))
_PLACES = select(*(places.c[field.name] for field in fields(Place))).where(
    places.c.activity_id == bindparam("activity")
)
_PLACE = Prepared(_PLACES.where(places.c.student_id == bindparam("student")))
_CHANGE_PLACE = Prepared(
    update(places).where(places.c.activity_id == bindparam("activity"), places.c.student_id == bindparam("student"))
)


def _activity(row: Sequence[Any]) -> Activity:
    cells = dict(zip(_FIELDS, row, strict=True))
    cells |= {"type": ActivityType(cells["type"]), "phase": Phase(cells["phase"])}
    return Activity(**cells)


_recent_activity = lru_cache(maxsize=32)(_activity)  # Every request from a class finds the same row.


def find_activity(connection: Connection, activity_id: str) -> Activity | None:
    row = _ACTIVITY.first(connection, activity=activity_id) if activity_id else None
    return None if row is None else _recent_activity(row)


def activities_of(connection: Connection, classroom_id: str) -> list[Activity]:
    return [
        _activity(row)
        for row in connection.execute(
            _ACTIVITIES.where(activities.c.room_id == classroom_id).order_by(activities.c.number)
        )
    ]


def activities_attended(connection: Connection, device: str, since: float) -> list[Activity]:
    """The present activity of each running class in which this browser has been seen since that time."""
    in_use = select(devices.c.student_id).where(devices.c.device == device, devices.c.in_use)
    seats = select(students.c.room_id).where(students.c.id.in_(in_use), students.c.seen_at > since)
    present = select(rooms.c.activity_id).where(rooms.c.id.in_(seats.where(~students.c.removed)), ~rooms.c.ended)
    return [_activity(row) for row in connection.execute(_ACTIVITIES.where(activities.c.id.in_(present)))]


def insert_activity(connection: Connection, activity: Activity) -> None:
    connection.execute(insert(activities), dict(zip(_COLUMNS, astuple(activity), strict=True)))


def change_activity(connection: Connection, activity: Activity, **changes: Any) -> Activity:
    cells = {_COLUMN_NAMES.get(name, name): value for name, value in changes.items()}
    connection.execute(update(activities).where(activities.c.id == activity.id), cells)
    return replace(activity, **changes)


def record_hands(connection: Connection, activity: Activity, ballot: int, hands: Mapping[str, int]) -> None:
    """They take the place of that ballot's earlier count."""
    change_activity(connection, activity, hands_json=json.dumps(json.loads(activity.hands_json) | {str(ballot): hands}))


def seal_rounds(connection: Connection, activity_id: str) -> None:
    connection.execute(update(rounds).where(rounds.c.owner == activity_id).values(sealed=True))


def find_place(connection: Connection, activity_id: str, student_id: str) -> Place | None:
    row = _PLACE.first(connection, activity=activity_id, student=student_id)
    return None if row is None else Place(*row)


def places_in(connection: Connection, activity_id: str) -> list[Place]:
    return [Place(*row) for row in connection.execute(_PLACES, {"activity": activity_id})]


def tables_with_room(connection: Connection, activity_id: str, seats: int, last_round: int, since: float) -> list[str]:
    """The keys of those with a computer's seat, a round still to begin, and a student who was seen since that time."""
    ending = select(rounds.c.table_key).where(rounds.c.owner == activity_id, rounds.c.number == last_round)
    last_seen = func.max(students.c.seen_at).filter(~students.c.removed)
    query = (
        select(places.c.table_key)
        .join(students, students.c.id == places.c.student_id)
        .where(places.c.activity_id == activity_id, places.c.table_key.not_in(ending))
        .group_by(places.c.table_key)
        .having(func.count() < seats, last_seen > since)
        .order_by(func.count(), places.c.table_key)
    )
    return list(connection.scalars(query))


def insert_places(connection: Connection, new: Sequence[Place]) -> None:
    if new:
        connection.execute(insert(places), [vars(place) for place in new])


def change_place(connection: Connection, activity_id: str, student_id: str, **changes: Any) -> None:
    _CHANGE_PLACE.run(connection, {"activity": activity_id, "student": student_id} | changes)
