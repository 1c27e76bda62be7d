"""Challenges. Each is a note of its maker's, and each try an attempt of its friend's, so they go with those records."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, delete, select

from engine.coaching.rounds import Round
from engine.core.setup import Setup
from engine.teaching.problem_set import Dealt, ProblemSet
from server.storage.attempts import StoredAttempt, attempt_names, attempts_named
from server.storage.database import leave_no_trace
from server.storage.notes import all_notes, write_note
from server.storage.schema import notes

DAYS_OPEN = 14
_DAY = 24 * 3600
_PREFIX = "challenge "


@dataclass(frozen=True)
class Challenge:
    """`token` is in the link, and is only random. `name` is what the maker wants to be called, or empty."""

    token: str
    maker: str
    rounds: tuple[Round, ...]
    made_at: float
    name: str = ""

    @property
    def key(self) -> str:
        """The name of its note, and of every try at it."""
        return _PREFIX + self.token

    @property
    def problem_set(self) -> ProblemSet:
        return ProblemSet(self.token, tuple(Dealt(played.setup, played.seed) for played in self.rounds))

    @property
    def days_left(self) -> int:
        """For new friends to begin, counting a part of a day as one."""
        return max(0, DAYS_OPEN - int((time.time() - self.made_at) // _DAY))


def find_challenge(connection: Connection, token: str) -> Challenge | None:
    row = connection.execute(select(notes.c.player_id, notes.c.value).where(notes.c.name == _PREFIX + token)).first()
    return None if row is None else _decoded(row.player_id, json.loads(row.value))


def challenges_made(connection: Connection, player_id: str) -> list[Challenge]:
    """Newest first."""
    made = (_decoded(player_id, record) for record in all_notes(connection, player_id, _PREFIX).values())
    return sorted(made, key=lambda challenge: -challenge.made_at)


def challenges_taken(connection: Connection, player_id: str) -> list[Challenge]:
    """Other people's that the player has begun, and that are still there. Newest first."""
    found = (
        find_challenge(connection, key.removeprefix(_PREFIX)) for key in attempt_names(connection, player_id, _PREFIX)
    )
    taken = (challenge for challenge in found if challenge and challenge.maker != player_id)
    return sorted(taken, key=lambda challenge: -challenge.made_at)


def tries_at(connection: Connection, challenge: Challenge) -> list[StoredAttempt]:
    """The one last moved in first. A try that has joined the maker's own record is no longer a friend's."""
    tries = attempts_named(connection, challenge.key)
    tries.pop(challenge.maker, None)
    return sorted(tries.values(), key=lambda stored: -stored.moved_at)


def write_challenge(connection: Connection, challenge: Challenge) -> None:
    """Needs the maker's lock."""
    rounds = [[played.setup.key, played.seed, played.to_json(packed=True)] for played in challenge.rounds]
    record = {"token": challenge.token, "rounds": rounds, "made_at": challenge.made_at, "name": challenge.name}
    write_note(connection, challenge.maker, challenge.key, record)


def delete_challenge(connection: Connection, challenge: Challenge) -> None:
    """The friends keep the rounds that they played, which hold nothing of the maker's."""
    connection.execute(delete(notes).where(notes.c.player_id == challenge.maker, notes.c.name == challenge.key))
    leave_no_trace(connection)


def _decoded(maker: str, record: Mapping[str, Any]) -> Challenge:
    rounds = tuple(Round.from_json(Setup.from_key(setup), seed, moves) for setup, seed, moves in record["rounds"])
    return Challenge(record["token"], maker, rounds, record["made_at"], record["name"])
