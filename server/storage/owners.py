"""Whole records: what one holds, whether it is empty, and handing its rows to another player."""

import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, and_, delete, exists, func, select, update

from engine.coaching.accuracy import Score
from server.storage.attempts import join_attempts
from server.storage.decisions import add_to_score
from server.storage.schema import decisions, notes, results, rounds, scores

EMPTY_KEPT_DAYS = 30


def empty_records(connection: Connection) -> Sequence[str]:
    """The players who were dealt a round in free play long ago, and never did anything else."""
    return connection.scalars(select(rounds.c.owner).where(_of_empty_record()).distinct()).all()


def delete_if_empty(connection: Connection, player_id: str) -> None:
    """Needs the player's lock. Their cookie and link still work, and deals are derived, so they get the same again."""
    connection.execute(delete(rounds).where(rounds.c.owner == player_id, _of_empty_record()))


def _of_empty_record() -> ColumnElement[bool]:
    untouched = ~rounds.c.finished & (rounds.c.moved_at < time.time() - EMPTY_KEPT_DAYS * 86_400)
    solo = rounds.c.table_key == rounds.c.owner + " " + rounds.c.setup
    holders = decisions.c.owner, results.c.owner, notes.c.player_id
    return and_(untouched, solo, *(~exists().where(holder == rounds.c.owner) for holder in holders))


def has_record(connection: Connection, player_id: str) -> bool:
    columns = rounds.c.owner, decisions.c.owner, notes.c.player_id
    return any(connection.scalar(select(column).where(column == player_id).limit(1)) for column in columns)


def open_round_count(connection: Connection, player_id: str) -> int:
    return connection.scalar(select(func.count()).where(rounds.c.owner == player_id, ~rounds.c.finished)) or 0


def last_open_round(connection: Connection, player_id: str) -> "Row[Any, Any] | None":
    """The `setup` and `moved_at` of the round in free play that was left last."""
    solo = (rounds.c.owner == player_id) & (rounds.c.table_key == f"{player_id} " + rounds.c.setup)
    query = select(rounds.c.setup, rounds.c.moved_at).where(solo, ~rounds.c.finished)
    return connection.execute(query.order_by(rounds.c.moved_at.desc()).limit(1)).first()


def played_setups(connection: Connection, player_id: str) -> Sequence[str]:
    return connection.scalars(select(rounds.c.setup).where(rounds.c.owner == player_id).distinct()).all()


def hand_over(connection: Connection, old: str, new: str) -> None:
    """Where both have a note of the same name, the new player's stands, unless it is an attempt."""
    join_attempts(connection, old, new)
    for table in (decisions, results):
        connection.execute(update(table).where(table.c.owner == old).values(owner=new, player_id=new))
    connection.execute(update(rounds).where(rounds.c.owner == old).values(owner=new))
    for _, game, *sums, is_old in connection.execute(select(scores).where(scores.c.player_id == old)).all():
        add_to_score(connection, new, game, Score(*sums))
        if is_old:
            connection.execute(update(scores).where(scores.c.player_id == new).values(is_old=True))
    taken = connection.scalars(select(notes.c.name).where(notes.c.player_id == new)).all()
    connection.execute(update(notes).where(notes.c.player_id == old, notes.c.name.not_in(taken)).values(player_id=new))
    for table in (scores, notes):
        connection.execute(delete(table).where(table.c.player_id == old))
