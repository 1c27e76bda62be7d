"""Whole records: deleting one, and adding one player's to another's."""

from collections.abc import Collection

from sqlalchemy import Connection, Select, delete, select, update

from engine.accuracy import Score
from server.storage.decisions import add_to_score
from server.storage.schema import decisions, notes, results, rounds, scores


def delete_records(
    connection: Connection, owners: Collection[str] | Select[str], players: Collection[str] | Select[str]
) -> None:
    for table in (decisions, results, rounds):
        connection.execute(delete(table).where(table.c.owner.in_(owners)))
    for table in (scores, notes):
        connection.execute(delete(table).where(table.c.player_id.in_(players)))


def merge_player(connection: Connection, old: str, new: str) -> None:
    """Where both have a note of the same name, the new player's stands."""
    for table in (decisions, results):
        connection.execute(update(table).where(table.c.owner == old).values(owner=new, player_id=new))
    connection.execute(update(rounds).where(rounds.c.owner == old).values(owner=new))
    for _, game, *sums in connection.execute(select(scores).where(scores.c.player_id == old)).all():
        add_to_score(connection, new, game, Score(*sums))
    taken = connection.scalars(select(notes.c.name).where(notes.c.player_id == new)).all()
    connection.execute(update(notes).where(notes.c.player_id == old, notes.c.name.not_in(taken)).values(player_id=new))
    delete_records(connection, [], [old])
