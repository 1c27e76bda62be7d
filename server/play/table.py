"""A table: who plays there, and how its rounds are dealt and stored."""

import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from engine.coaching.rounds import Round
from engine.coaching.step import Outcome
from engine.core.setup import Setup
from server.play.coaching import Coaching
from server.play.learner import Learner, learner_of
from server.play.standing import remember_call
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


@dataclass(frozen=True)
class Table:
    """A run of rounds with the same people and setup. Its steps must run one at a time, under a lock.

    `players` has the player id in each person's seat, and `names` what the others call them. Tables with the same
    `deals` get the same seeds, and the rounds of a `sealed` table keep theirs secret. `rounds` limits their
    number. `computers` is how empty seats play, where that differs from the opponents that the grades assume.
    Only someone who plays alone is a `learner`, who discovers the rule and hears of their habits at the table.
    `tones` has the colour that each person brings to their seat.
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
    learner: Learner | None = None
    tones: Mapping[int, int] = field(default_factory=dict)

    @staticmethod
    def solo(connection: Connection, player_id: str, setup: Setup) -> "Table":
        """Where one person plays that setup against computers."""
        learner = learner_of(connection, player_id, type(setup.game))
        key = f"{player_id} {setup.key}"
        return Table(key, setup, {setup.seat: player_id}, player_id, learner.coaching, learner=learner)

    def seed(self, number: int) -> str:
        """Derived rather than drawn, so that a round's fingerprint can be shown before anything is stored."""
        return keyed_hash(f"seed {self.deals or self.key} {number}")

    def finished(self, stored: StoredRound | None) -> bool:
        """Whether `stored` is the last round, and is over."""
        return stored is not None and stored.round.over and stored.number == self.rounds

    def may_have_news(self, stored: StoredRound) -> bool:
        """Whether that round may have confirmed or cured a habit, and the coach is free to say so unasked."""
        if self.learner is None or not stored.round.over or not self.coaching.speaks(round_over=True, asked=False):
            return False
        slipped = any(verdict.cost for verdict in stored.round.verdicts(self.setup.seat))
        return slipped or bool(self.learner.habits) or self.learner.news_round == stored.token

    def latest(self, connection: Connection) -> StoredRound | None:
        """The round in play or just ended, or None before the first."""
        return latest_round(connection, self.key)

    def awaits(self, stored: StoredRound | None, seat: int, turn: str) -> bool:
        """Whether a form for `turn` is the seat's next step. So each step happens once, however often it is sent."""
        if turn != turn_mark(stored, seat) or self.finished(stored):
            return False
        return stored is None or stored.round.over or seat in stored.round.to_move

    def start(self, connection: Connection, previous: StoredRound | None) -> StoredRound:
        """Deals and stores the round after `previous`, or takes up one that was put aside."""
        if previous and previous.waiting:
            return resume_waiting(connection, previous, self.key)
        number = previous.number + 1 if previous else 1
        earlier = previous.tally if previous else Tally()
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

    def record(self, connection: Connection, stored: StoredRound, outcome: Outcome) -> StoredRound:
        """Store a person's move: its verdict, and the round that it led to."""
        origin = Origin(self.players[outcome.seat], self.owner, self.source, stored.token, outcome.step)
        setup = outcome.round.setup_for(outcome.seat)
        record_decision(connection, origin, setup, outcome.verdict)
        remember_call(origin.player_id, setup, outcome.verdict)
        return self.advance(connection, stored, outcome.seat, outcome.round)

    def record_hint(self, connection: Connection, stored: StoredRound, seat: int, level: int) -> StoredRound:
        """Store the level of hint that `seat` has had for the decision that it faces."""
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
