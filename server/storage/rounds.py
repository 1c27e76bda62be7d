"""Stored rounds. Each carries the tally of the rounds before it, so one row is all that a page needs."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import zip_longest
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Connection, Pool, bindparam, insert, select, update

from engine.coaching.ledger import Ledger
from engine.coaching.rounds import Round
from engine.core.setup import Setup
from server.runtime.memory import Memory
from server.storage.prepared import Prepared
from server.storage.schema import results, rounds

_STORED = select(*rounds.c["token", "number", "owner", "setup", "seed", "record", "moved_at"])
_AT_TABLE = _STORED.where(rounds.c.table_key == bindparam("key"))
_LATEST = Prepared(_AT_TABLE.order_by(rounds.c.number.desc()).limit(1))
_NUMBERED = Prepared(_AT_TABLE.where(rounds.c.number == bindparam("round_number")))
_ALL = Prepared(_AT_TABLE.order_by(rounds.c.number))
_SAVE = Prepared(update(rounds).where(rounds.c.token == bindparam("saved_token")))
_INSERT_ROUND = Prepared(insert(rounds))
_INSERT_RESULT = Prepared(insert(results))
_SEATS_AND_NUMPY = orjson.OPT_NON_STR_KEYS | orjson.OPT_SERIALIZE_NUMPY
# Saves decoding a round at every move and poll. An entry is used only while the stored text is the same, and only by
# the pool of connections that made it, so a restarted server decodes afresh even in the same process.
_replayed: Memory[tuple[Pool, str], tuple[str, "StoredRound"]] = Memory(2048)


@dataclass(frozen=True)
class Tally:
    """Finished rounds at one table: every seat's total payoff, and each person's ledgers added up.

    A round that the computer played for someone is in their `missed` count, and not in their ledger.
    """

    rounds: int = 0
    totals: tuple[float, ...] = ()
    ledgers: Mapping[int, Ledger] = field(default_factory=dict)
    missed: Mapping[int, int] = field(default_factory=dict)

    def after(self, played: Round) -> "Tally":
        """With one more finished round."""
        ledgers = {seat: played.ledger(seat) for seat in played.took_part}
        missed = {seat: 1 for seat in played.people if seat not in played.took_part}
        return self + Tally(1, played.game.payoffs(played.state), ledgers, missed)

    def __add__(self, other: "Tally") -> "Tally":
        totals = tuple(own + more for own, more in zip_longest(self.totals, other.totals, fillvalue=0.0))
        ledgers = {seat: self.ledgers.get(seat, Ledger()) + ledger for seat, ledger in other.ledgers.items()}
        missed = {seat: self.missed.get(seat, 0) + count for seat, count in other.missed.items()}
        return Tally(self.rounds + other.rounds, totals, {**self.ledgers, **ledgers}, {**self.missed, **missed})


class Waiting(NamedTuple):
    """A round in play that was put aside when two records were joined."""

    token: str
    seed: str


@dataclass(frozen=True)
class StoredRound:
    """`hints` has, for each seat that asked, the level of hint given for the decision that it now faces.

    The table takes up the `waiting` rounds, in order, before it deals a new one.
    `clocks` has the time at which a seat's clock started, where that is not the time of the last move.
    """

    token: str
    number: int
    owner: str
    round: Round
    earlier: Tally = field(default_factory=Tally)
    hints: Mapping[int, int] = field(default_factory=dict)
    moved_at: float = 0.0
    waiting: tuple[Waiting, ...] = ()
    clocks: Mapping[int, float] = field(default_factory=dict)

    def clock_started(self, seat: int) -> float:
        """When the seat's time for this move began."""
        return self.clocks.get(seat, self.moved_at)

    @cached_property
    def tally(self) -> Tally:
        """Of the earlier rounds, and of this one once it is over."""
        return self.earlier.after(self.round) if self.round.over else self.earlier


def latest_round(connection: Connection, table_key: str) -> StoredRound | None:
    """The table's highest-numbered round, or None before its first."""
    row = _LATEST.first(connection, key=table_key)
    return None if row is None else _from_row(connection, row)


def numbered_round(connection: Connection, table_key: str, number: int) -> StoredRound | None:
    """The table's round of that number, counting from 1, or None."""
    row = _NUMBERED.first(connection, key=table_key, round_number=number)
    return None if row is None else _from_row(connection, row)


def rounds_at(connection: Connection, table_key: str) -> list[StoredRound]:
    """All of the table's rounds, oldest first."""
    return [_from_row(connection, row) for row in _ALL.run(connection, {"key": table_key}).fetchall()]


def rounds_up_to(connection: Connection, owner: str, token: str, count: int) -> list[StoredRound]:
    """The owner's round of that token and those before it at its table: `count` finished ones at most, oldest first."""
    last = connection.execute(select(rounds.c.table_key, rounds.c.number).where(rounds.c.token == token)).first()
    if last is None:
        return []
    earlier = _STORED.where(rounds.c.table_key == last.table_key, rounds.c.number <= last.number)
    query = earlier.where(rounds.c.owner == owner, rounds.c.finished).order_by(rounds.c.number.desc()).limit(count)
    return [_from_row(connection, row) for row in reversed(connection.execute(query).all())]


def finished_tables(connection: Connection, owner: str, last_round: int) -> set[str]:
    """The keys of the owner's tables at which `last_round` is over."""
    query = select(rounds.c.table_key).where(rounds.c.owner == owner, rounds.c.number == last_round, rounds.c.finished)
    return set(connection.scalars(query))


def unseal(connection: Connection, owner: str) -> None:
    """Makes the seeds of all the owner's rounds public."""
    connection.execute(update(rounds).where(rounds.c.owner == owner, rounds.c.sealed).values(sealed=False))


def public_round(connection: Connection, token: str) -> StoredRound | None:
    """A round that anyone with its link may read: it is finished, and no class is holding its seed back."""
    row = connection.execute(_STORED.where(rounds.c.token == token, rounds.c.finished, ~rounds.c.sealed)).first()
    return None if row is None else _from_row(connection, row)


def round_and_seal(connection: Connection, token: str) -> tuple[StoredRound, bool] | None:
    """Any round, finished or not, and whether a class is holding its seed back. The caller must keep its secrets."""
    row = connection.execute(_STORED.add_columns(rounds.c.sealed).where(rounds.c.token == token)).first()
    return None if row is None else (_from_row(connection, row[:-1]), row[-1])


def insert_round(connection: Connection, stored: StoredRound, table_key: str, sealed: bool) -> None:
    """Stores a newly dealt round."""
    fixed = {"token": stored.token, "table_key": table_key, "number": stored.number, "sealed": sealed}
    dealt = {"owner": stored.owner, "setup": stored.round.setup.key, "seed": stored.round.seed}
    _INSERT_ROUND.run(connection, fixed | dealt | _changing_columns(connection, stored))


def save_round(connection: Connection, stored: StoredRound) -> None:
    """Stores what has changed in a round that was inserted before."""
    _SAVE.run(connection, {"saved_token": stored.token} | _changing_columns(connection, stored))


def move_round(connection: Connection, stored: StoredRound, table_key: str) -> None:
    """Saves it under its present number, at that table."""
    place = {"saved_token": stored.token, "table_key": table_key, "number": stored.number}
    _SAVE.run(connection, place | _changing_columns(connection, stored))


def resume_waiting(connection: Connection, previous: StoredRound, table_key: str) -> StoredRound:
    """The first round that waits behind `previous` becomes the table's latest."""
    found = _from_row(connection, connection.execute(_STORED.where(rounds.c.token == previous.waiting[0].token)).one())
    resumed = replace(found, number=previous.number + 1, earlier=previous.tally, waiting=previous.waiting[1:])
    move_round(connection, resumed, table_key)
    return resumed


def record_results(connection: Connection, stored: StoredRound, players: Mapping[int, str]) -> None:
    """Stores a finished round's ledger for each person who took part. `players` has their ids by seat."""
    played = stored.round
    shared = {"game": played.game.key, "owner": stored.owner, "round_token": stored.token, "made_at": time.time()}
    for seat in played.took_part:
        own = {"player_id": players[seat], "setup": played.setup_for(seat).key}
        _INSERT_RESULT.run(connection, shared | own | vars(played.ledger(seat)))


def _changing_columns(connection: Connection, stored: StoredRound) -> dict[str, Any]:
    ledgers = {seat: vars(ledger) for seat, ledger in stored.earlier.ledgers.items()}
    earlier = vars(stored.earlier) | {"ledgers": ledgers}
    record = stored.round.to_json(packed=True) | {"hints": stored.hints, "clocks": stored.clocks, "earlier": earlier}
    if stored.waiting:
        record["waiting"] = list(map(tuple, stored.waiting))
    text = orjson.dumps(record, option=_SEATS_AND_NUMPY).decode()
    _replayed.put((connection.engine.pool, stored.token), (text, stored))
    return {"record": text, "finished": stored.round.over, "moved_at": stored.moved_at}


def _from_row(connection: Connection, row: Sequence[Any]) -> StoredRound:
    token, _, owner, _, _, text, moved_at = row
    key = (connection.engine.pool, token)
    known_text, known = _replayed.get(key) or ("", None)
    if known and (known_text, known.owner, known.moved_at) == (text, owner, moved_at):
        return known
    stored = _decoded(row)
    _replayed.put(key, (text, stored))
    return stored


def _decoded(row: Sequence[Any]) -> StoredRound:
    token, number, owner, setup, seed, text, moved_at = row
    record = orjson.loads(text)
    earlier = record["earlier"]
    ledgers = {seat: Ledger(**entries) for seat, entries in _by_seat(earlier, "ledgers").items()}
    tally = Tally(earlier["rounds"], tuple(earlier["totals"]), ledgers, _by_seat(earlier, "missed"))
    played = Round.from_json(Setup.from_key(setup), seed, record)
    hints = _by_seat(record, "hints")
    waiting = tuple(Waiting(*pair) for pair in record.get("waiting", ()))
    return StoredRound(token, number, owner, played, tally, hints, moved_at, waiting, _by_seat(record, "clocks"))


def _by_seat(record: Mapping[str, Any], name: str) -> dict[int, Any]:
    """JSON has turned the seats into text, and an older record may lack the entry."""
    return {int(seat): value for seat, value in record.get(name, {}).items()}
