"""A player's attempts at problem sets. Each is a note, so it is deleted with their record."""

import json
import secrets
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import Connection, delete, select

from engine.teaching.attempt import Attempt, Played
from server.storage.decisions import Origin, record_decision
from server.storage.notes import all_notes, read_note, write_note
from server.storage.rounds import StoredRound, insert_round, record_results, save_round
from server.storage.schema import notes, rounds

_PREFIX = "attempt "
_FINISHED = '{"finished":true'
"""How the note of a finished attempt begins, so that they can be listed without being read."""


@dataclass(frozen=True)
class StoredAttempt:
    """`name` is unique among a player's attempts: "daily 2027-01-31". `details` is any JSON that its setter needs.

    Its decisions are recorded under `source`. With none, they are left out of the player's record.
    """

    name: str
    attempt: Attempt
    source: str
    details: Mapping[str, Any] = field(default_factory=dict)
    token: str = field(default_factory=lambda: secrets.token_urlsafe(12))
    moved_at: float = 0.0

    def round_token(self, problem: int) -> str:
        """Under which that opened deal is stored as a round. Empty for a position."""
        return f"{self.token}{problem:02}" if isinstance(self.attempt.work[problem], Played) else ""


def read_attempt(connection: Connection, player_id: str, name: str) -> StoredAttempt | None:
    record = read_note(connection, player_id, _PREFIX + name)
    return None if record is None else _decoded(name, record)


def all_attempts(connection: Connection, player_id: str, prefix: str = "") -> list[StoredAttempt]:
    """Those whose names begin so, the one last moved in first."""
    records = all_notes(connection, player_id, _PREFIX + prefix)
    found = (_decoded(name.removeprefix(_PREFIX), record) for name, record in records.items())
    return sorted(found, key=lambda stored: -stored.moved_at)


def attempts_named(connection: Connection, name: str) -> dict[str, StoredAttempt]:
    """Every player's attempt of that name, by their id."""
    rows = connection.execute(select(notes.c.player_id, notes.c.value).where(notes.c.name == _PREFIX + name))
    return {player_id: _decoded(name, json.loads(value)) for player_id, value in rows}


def attempt_names(connection: Connection, player_id: str, prefix: str) -> dict[str, bool]:
    """The names that begin so, each with whether its attempt is finished."""
    wanted = (notes.c.player_id == player_id) & notes.c.name.startswith(_PREFIX + prefix)
    rows = connection.execute(select(notes.c.name, notes.c.value.startswith(_FINISHED)).where(wanted))
    return {name.removeprefix(_PREFIX): bool(finished) for name, finished in rows}


def save_attempt(connection: Connection, player_id: str, before: StoredAttempt, attempt: Attempt) -> StoredAttempt:
    """Stores the attempt that `before` has become, with its new decisions and rounds. Needs the player's lock."""
    stored = replace(before, attempt=attempt, moved_at=time.time())
    _write(connection, player_id, stored)
    if stored.source:
        for call in attempt.calls[len(before.attempt.calls) :]:
            origin = Origin(player_id, player_id, stored.source, stored.round_token(call.problem) or None, call.step)
            record_decision(connection, origin, call.setup, call.verdict)
    _save_rounds(connection, player_id, before.attempt, stored)
    return stored


def delete_attempts(connection: Connection, names: Collection[str], most: int) -> int:
    """So many attempts of those names, with their rounds. It is for those with no `source`. Returns how many went."""
    named = notes.c.name.in_([_PREFIX + name for name in names])
    found = connection.execute(select(*notes.c["player_id", "name", "value"]).where(named).limit(most)).all()
    for player_id, name, value in found:
        connection.execute(delete(rounds).where(rounds.c.table_key == _PREFIX + json.loads(value)["token"]))
        connection.execute(delete(notes).where(notes.c.player_id == player_id, notes.c.name == name))
    return len(found)


def join_attempts(connection: Connection, old: str, new: str) -> None:
    """Of two with one name, the one that was finished first stands, or else the one that is further along."""
    for name in attempt_names(connection, old, "").keys() & attempt_names(connection, new, "").keys():
        both = filter(None, (read_attempt(connection, player_id, name) for player_id in (new, old)))
        _write(connection, new, max(both, key=_claim))


def _claim(stored: StoredAttempt) -> tuple[bool, float]:
    return (True, -stored.moved_at) if stored.attempt.finished else (False, stored.attempt.step)


def _save_rounds(connection: Connection, player_id: str, before: Attempt, stored: StoredAttempt) -> None:
    """Deals are kept as rounds too, so that they can be checked, replayed and asked about like any other."""
    for problem, work in enumerate(stored.attempt.work):
        is_new = problem >= len(before.work)
        if not isinstance(work, Played) or not (is_new or work.verdicts != before.work[problem].verdicts):
            continue
        kept = StoredRound(stored.round_token(problem), problem + 1, player_id, work.round, moved_at=stored.moved_at)
        if is_new:
            insert_round(connection, kept, _PREFIX + stored.token, sealed=False)
        else:
            save_round(connection, kept)
        if work.over and stored.source:
            record_results(connection, kept, {work.setup.seat: player_id})


def _write(connection: Connection, player_id: str, stored: StoredAttempt) -> None:
    record = {"finished": stored.attempt.finished} | vars(stored) | {"attempt": stored.attempt.to_json()}
    write_note(connection, player_id, _PREFIX + stored.name, record)


def _decoded(name: str, record: Mapping[str, Any]) -> StoredAttempt:
    attempt = Attempt.from_json(record["attempt"])
    return StoredAttempt(name, attempt, record["source"], record["details"], record["token"], record["moved_at"])
