"""The projector's view. It needs no secret, and shows none."""

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from server.classroom.live import self_versioned
from server.classroom.overview import overview
from server.pages import from_htmx
from server.storage.database import database
from server.storage.rooms import find_room

blueprint = Blueprint("projector", __name__)


@blueprint.get("/screen/<token:room_id>")
def screen(room_id: str) -> ResponseReturnValue:
    with database().read() as connection:
        context = overview(connection, find_room(connection, "id", room_id) or abort(404))
    if from_htmx():
        return self_versioned("class/projector_live.html", **context)
    return render_template("class/projector.html", version="", **context)
