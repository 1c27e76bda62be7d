"""The projector's view. It needs no secret, and shows none."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from server.classroom.live import class_is_gone, self_versioned
from server.classroom.overview import overview
from server.storage.database import database
from server.storage.rooms import find_room
from server.web.pages import from_htmx

blueprint = Blueprint("projector", __name__)


@blueprint.get("/screen/<token:room_id>")
def screen(room_id: str) -> ResponseReturnValue:
    with database().read() as connection:
        room = find_room(connection, "id", room_id)
        if room is None:
            return class_is_gone()
        context = overview(connection, room)
    if from_htmx():
        return self_versioned("class/projector_live.html", **context)
    return render_template("class/projector.html", version="", **context)
