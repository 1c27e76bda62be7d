"""Statements that every move or poll runs: compiled once, then handed straight to the driver."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import ClauseElement, Connection
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.compiler import SQLCompiler


class Prepared:
    """Rows come back as plain tuples, and on SQLite a boolean as 0 or 1."""

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], tuple[str, Mapping[str, Any], list[str] | None]] = {}

    def run(self, connection: Connection, values: Mapping[str, Any]) -> Any:
        """Returns the driver's cursor. An insert or update sets the columns that `values` names."""
        key = (connection.dialect.name, *values)
        sql, fixed, order = self._compiled.get(key) or self._compiled.setdefault(key, self._compile(connection, values))
        named = {**fixed, **values}
        driver: Any = connection.connection.dbapi_connection
        try:
            return driver.execute(sql, named if order is None else [named[name] for name in order])
        except connection.dialect.loaded_dbapi.Error as error:
            raise DBAPIError.instance(sql, None, error, connection.dialect.loaded_dbapi.Error) from error

    def first(self, connection: Connection, **values: Any) -> Any:
        """The row, or None. For statements that find at most one, so that the cursor is left finished."""
        return self.run(connection, values).fetchone()

    def _compile(
        self, connection: Connection, values: Mapping[str, Any]
    ) -> tuple[str, Mapping[str, Any], list[str] | None]:
        compiled = self._statement.compile(dialect=connection.dialect, column_keys=list(values))
        assert isinstance(compiled, SQLCompiler)
        return compiled.string, compiled.params, compiled.positiontup
