"""The key that signs cookies and private links. It lives in the database, so that all its servers agree."""

import secrets

from sqlalchemy import Connection, delete, insert, select

from server.runtime.settings import Settings
from server.storage.database import Database
from server.storage.schema import site

_NAME = "secret key"


def load_secret_key(database: Database, settings: Settings) -> str:
    """The configured key, else the stored one, which is made on first use."""
    with database.read() as connection:
        if key := settings.secret_key or stored_key(connection):
            return key
    with database.write(_NAME) as connection:
        return stored_key(connection) or store_key(connection, secrets.token_hex(32))


def stored_key(connection: Connection) -> str | None:
    key: str | None = connection.scalar(select(site.c.value).where(site.c.name == _NAME))
    return key


def store_key(connection: Connection, key: str) -> str:
    connection.execute(delete(site).where(site.c.name == _NAME))
    connection.execute(insert(site), {"name": _NAME, "value": key})
    return key
