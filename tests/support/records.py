"""Everything that a database holds, to compare before and after, or to put back."""

from sqlalchemy import delete, insert, select

from server.storage.schema import metadata, signals, site

PRESENCE = ("seen_at", "acted_at")
PLAYERS_TABLES = [table for table in metadata.sorted_tables if table not in (site, signals)]
"""A signal is only a digest and a time. It outlasts a deleted class, to tell its pages."""


def all_records(database):
    with database.read() as connection:
        return {
            name: [dict(row) for row in connection.execute(select(table).order_by(*table.primary_key)).mappings()]
            for name, table in metadata.tables.items()
        }


def changed_tables(before, after):
    """Any request may note that a student is still there, so that is no change."""

    def lasting(rows):
        return [{name: value for name, value in row.items() if name not in PRESENCE} for row in rows]

    return [name for name in before if before[name] != after[name] and lasting(before[name]) != lasting(after[name])]


def put_back(database, records, names):
    with database.write() as connection:
        for name in names:
            connection.execute(delete(metadata.tables[name]))
            if records[name]:
                connection.execute(insert(metadata.tables[name]), records[name])
