"""For load balancers and monitors."""

from flask import Blueprint, Response, current_app
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from engine.core.messages import say
from server.storage.database import database
from server.storage.schema import site
from server.web.languages import shown
from server.web.pace import quick

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
@quick
def check() -> Response:
    """Reads a real table, since SQLite answers a bare SELECT 1 without touching its file."""
    try:
        with database().read() as connection:
            connection.execute(select(site.c.name)).all()
    except SQLAlchemyError as error:
        current_app.logger.error("The health check could not read the database: %s", getattr(error, "orig", error))
        words = shown(say("The database is out of reach."))
        return Response(f"{words}\n", 503, {"Retry-After": "2"}, mimetype="text/plain")
    return Response("ok\n", mimetype="text/plain")
