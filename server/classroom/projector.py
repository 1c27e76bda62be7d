"""The projector's view. It needs no secret, and shows none."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from server.classroom.live import class_is_gone, self_versioned
from server.classroom.overview import overview
from server.storage.classrooms import find_classroom
from server.storage.database import database
from server.web.pages import from_htmx

blueprint = Blueprint("projector", __name__)


@blueprint.get("/screen/<token:classroom_id>")
def screen(classroom_id: str) -> ResponseReturnValue:
    with database().read() as connection:
        classroom = find_classroom(connection, "id", classroom_id)
        if classroom is None:
            return class_is_gone()
        context = overview(connection, classroom)
    if from_htmx():
        return self_versioned("class/projector_live.html", **context)
    return render_template("class/projector.html", version="", **context)
