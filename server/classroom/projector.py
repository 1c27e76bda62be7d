"""The projector's view. It needs no secret, and shows none."""

from dataclasses import dataclass

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from server.classroom.audience import Audience
from server.classroom.live import class_is_gone
from server.classroom.overview import Overview, overview
from server.classroom.whole_class import live_reply
from server.storage.classrooms import find_classroom
from server.storage.database import database
from server.web.pages import from_htmx

blueprint = Blueprint("projector", __name__)
MOST_NAMES = 24


@dataclass(frozen=True)
class Lobby:
    """Who has joined. `newest` has the number and the public name of the latest, and `unnamed` counts the rest."""

    joined: int
    newest: list[tuple[int, str]]
    unnamed: int


@blueprint.get("/screen/<token:classroom_id>")
def screen(classroom_id: str) -> ResponseReturnValue:
    with database().read() as connection:
        classroom = find_classroom(connection, "id", classroom_id)
        if classroom is None:
            return class_is_gone()

        def draw(version: str, template: str = "class/projector_live.html") -> str:
            shown = overview(connection, classroom, Audience.PROJECTOR)
            return render_template(template, version=version, overview=shown, lobby=_lobby(shown))

        return live_reply(connection, classroom, "anyone", draw) if from_htmx() else draw("", "class/projector.html")


def _lobby(shown: Overview) -> Lobby | None:
    """It is on show between activities."""
    if shown.report and not shown.report.ended:
        return None
    latest = reversed(shown.students[-MOST_NAMES:])
    newest = [(student.number, student.public_name(shown.classroom)) for student in latest]
    return Lobby(len(shown.students), newest, len(shown.students) - len(newest))
