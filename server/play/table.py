"""A table's steps: start a round, move, ask for a hint. Each happens once, however often its form is sent."""

import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from engine.coaching.rounds import Round
from engine.core.setup import Setup
from server.play.coaching import Coaching, coaching_of
from server.storage.decisions import Origin, record_decision
from server.storage.rounds import (
    StoredRound,
    Tally,
    insert_round,
    latest_round,
    record_results,
    resume_waiting,
    save_round,
)
from server.web.security import keyed_hash

REVEAL = 2  # The level of hint that gives the answer.


class StaleFormError(Exception):
    """The form belongs to a position that has passed."""


@dataclass(frozen=True)
class Table:
    """A run of rounds with the same people and setup. Its steps must run one at a time, under a lock.

    `players` has the player id in each person's seat, and `names` what the others call them. Tables with the same
    `deals` get the same seeds, and the rounds of a `sealed` table keep theirs secret. `rounds` limits their
    number. `computers` is how empty seats play, where that differs from the opponents that the grades assume.
    """

    key: str
    setup: Setup
    players: Mapping[int, str]
    owner: str
    coaching: Coaching
    names: Mapping[int, str] = field(default_factory=dict)
    source: str = "play"
    deals: str = ""
    sealed: bool = False
    rounds: int | None = None
    computers: str = ""

    @staticmethod
    def solo(connection: Connection, player_id: str, setup: Setup) -> "Table":
        coaching = coaching_of(connection, player_id)
        return Table(f"{player_id} {setup.key}", setup, {setup.seat: player_id}, player_id, coaching)

    def seed(self, number: int) -> str:
        """Derived rather than drawn, so that a round's fingerprint can be shown before anything is stored."""
        return keyed_hash(f"seed {self.deals or self.key} {number}")

    def finished(self, stored: StoredRound | None) -> bool:
        return stored is not None and stored.round.over and stored.number == self.rounds

    def latest(self, connection: Connection) -> StoredRound | None:
        return latest_round(connection, self.key)

    def submit(
        self, connection: Connection, stored: StoredRound | None, seat: int, form: Mapping[str, str]
    ) -> StoredRound:
        """Carry out a form on the latest round. Raises StaleFormError or InputError, and then changes nothing."""
        if form.get("turn") != turn_mark(stored, seat) or self.finished(stored):
            raise StaleFormError
        if stored is None or stored.round.over:
            return self.start(connection, stored)
        if seat not in stored.round.to_move:
            raise StaleFormError
        if "draft" in form:
            return stored
        if "hint" in form:
            return self._hint(connection, stored, seat, form["hint"])
        return self._move(connection, stored, seat, form.get("action", ""))

    def start(self, connection: Connection, previous: StoredRound | None) -> StoredRound:
        if previous and previous.waiting:
            return resume_waiting(connection, previous, self.key)
        number, earlier = (previous.number + 1, previous.tally) if previous else (1, Tally())
        begun = Round.begin(self.setup, self.seed(number), tuple(sorted(self.players)), self.computers)
        stored = StoredRound(secrets.token_urlsafe(12), number, self.owner, begun, earlier, moved_at=time.time())
        insert_round(connection, stored, self.key, self.sealed)
        return self._settled(connection, stored)

    def advance(self, connection: Connection, stored: StoredRound, seat: int, played: Round) -> StoredRound:
        """Store the round as it stands after `seat` has moved."""
        hints = {other: level for other, level in stored.hints.items() if other != seat}
        stored = replace(stored, round=played, hints=hints, moved_at=time.time())
        save_round(connection, stored)
        return self._settled(connection, stored)

    def _move(self, connection: Connection, stored: StoredRound, seat: int, typed: str) -> StoredRound:
        action = self.setup.game.read_action(stored.round.view(seat), typed)
        played = stored.round.decide(seat, action, hinted=seat in stored.hints)
        origin = Origin(self.players[seat], self.owner, self.source, stored.token, stored.round.step(seat))
        record_decision(connection, origin, played.setup_for(seat), played.verdicts(seat)[-1])
        return self.advance(connection, stored, seat, played)

    def _hint(self, connection: Connection, stored: StoredRound, seat: int, asked: str) -> StoredRound:
        """The form names the level that it asks for, so a double tap on the nudge never reveals."""
        level = stored.hints.get(seat, 0) + 1
        if asked == str(level) and level <= REVEAL and self.coaching is not Coaching.HELD:
            stored = replace(stored, hints={**stored.hints, seat: level})
            save_round(connection, stored)
        return stored

    def _settled(self, connection: Connection, stored: StoredRound) -> StoredRound:
        if stored.round.over:
            record_results(connection, stored, self.players)
        return stored


def turn_mark(stored: StoredRound | None, seat: int) -> str:
    """Names the step that a seat faces. Every form carries it, which is how a stale one is known."""
    if stored is None or stored.round.over:
        return f"{stored.number + 1 if stored else 1}.start"
    return f"{stored.number}.{stored.round.step(seat)}"
