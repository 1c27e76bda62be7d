"""Small things remembered about a player, by name: the coach setting, a place in a lesson, a drill in progress."""

import json
from typing import Any

from sqlalchemy import Connection, bindparam, insert, select, update

from server.storage.schema import notes

_THIS_NOTE = (notes.c.player_id == bindparam("player")) & (notes.c.name == bindparam("note"))
_READ, _REWRITE = select(notes.c.value).where(_THIS_NOTE), update(notes).where(_THIS_NOTE)


def read_note(connection: Connection, player_id: str, name: str, default: Any = None) -> Any:
    value = connection.scalar(_READ, {"player": player_id, "note": name})
    return default if value is None else json.loads(value)


def write_note(connection: Connection, player_id: str, name: str, value: Any) -> None:
    """Needs a transaction that locks the player's id."""
    text = json.dumps(value, separators=(",", ":"))
    if not connection.execute(_REWRITE, {"player": player_id, "note": name, "value": text}).rowcount:
        connection.execute(insert(notes), {"player_id": player_id, "name": name, "value": text})
