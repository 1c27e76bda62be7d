"""Where a record's key leads. A cookie and a private link each hold a key.

A key is the id of its own record, until that record is joined to another or deleted, or its link is replaced.
"""

import hashlib

from sqlalchemy import Connection, bindparam, insert, select, update

from server.storage.prepared import Prepared
from server.storage.schema import forwards

NOWHERE = ""
_READ = Prepared(select(forwards.c.player_id).where(forwards.c.digest == bindparam("digest")))


def follow(connection: Connection, key: str) -> str:
    """The id of the record, or NOWHERE."""
    row = _READ.first(connection, digest=_digest(key))
    return key if row is None else str(row[0])


def add_key(connection: Connection, key: str, player_id: str) -> None:
    connection.execute(insert(forwards), {"digest": _digest(key), "player_id": player_id})


def forward_keys(connection: Connection, player_id: str, to: str) -> None:
    """Every key to that record now leads to another, or NOWHERE. Needs a transaction that locks the player's id."""
    connection.execute(update(forwards).where(forwards.c.player_id == player_id).values(player_id=to))
    if follow(connection, player_id) == player_id:
        add_key(connection, player_id, to)


def _digest(key: str) -> str:
    """So that not even the id of a deleted record stays in the database."""
    return hashlib.sha256(key.encode()).hexdigest()
