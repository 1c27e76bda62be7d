"""For load balancers and monitors."""

from flask import Blueprint, Response, current_app
from sqlalchemy import delete, insert

from engine.core.messages import say
from server.storage.database import database
from server.storage.schema import site
from server.storage.space import is_short_of_space
from server.web.errors import DATABASE_ERRORS, reopen_if_read_only
from server.web.languages import shown
from server.web.pace import quick
from server.web.writes import NO_SPACE

blueprint = Blueprint("health", __name__)
_PROBE = "health check"


@blueprint.get("/healthz")
@quick
def check() -> Response:
    """Writes a row and takes it out again, since a full or read-only database can still be read."""
    try:
        if is_short_of_space(database()):
            return _unwell(NO_SPACE)
        with database().write(_PROBE) as connection:
            connection.execute(insert(site), {"name": _PROBE, "value": ""})
            connection.execute(delete(site).where(site.c.name == _PROBE))
    except DATABASE_ERRORS as error:
        current_app.logger.error("The health check could not write to the database: %s", getattr(error, "orig", error))
        reopen_if_read_only(error)
        return _unwell(say("The database is busy, full, read-only or out of reach."))
    return Response("ok\n", mimetype="text/plain")


def _unwell(words: str) -> Response:
    return Response(f"{shown(words)}\n", 503, {"Retry-After": "2"}, mimetype="text/plain")
