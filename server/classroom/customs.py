"""A class's language and currency sign, which hold on every page whose address names the class."""

from flask import Blueprint, has_request_context, redirect, request, url_for
from flask.typing import ResponseReturnValue

from engine.core.fields import InputError
from engine.core.language import CURRENCIES
from engine.core.messages import say
from server.classroom import control
from server.storage import classrooms
from server.storage.classrooms import Classroom
from server.storage.database import database
from server.web.language_choice import offered_languages, speak_in_class
from server.web.way_back import WayBack

blueprint = Blueprint("customs", __name__)


@blueprint.post("/teach/<token:key>/customs")
def change(key: str) -> ResponseReturnValue:
    with control.controlling(key) as (connection, classroom):
        language = request.form.get("language", classroom.language)
        currency = request.form.get("currency", classroom.currency)
        if language not in ("", *offered_languages()) or currency not in CURRENCIES:
            raise InputError("language", say("Choose a language and a currency sign from the lists."))
        classrooms.change_classroom(connection, classroom, language=language, currency=currency)
    return redirect(url_for("class_tab.page", key=key), 303)


def follow_customs(classroom: Classroom) -> None:
    """Whichever route looks the class up, this is called, so that none can forget it, and none needs a second query."""
    if has_request_context() and (classroom.id in request.full_path or classroom.key in request.path):
        speak_in_class(classroom.language, classroom.currency)


classrooms.on_finding.append(follow_customs)


@blueprint.before_app_request
def _look_up_the_class_behind_a_side_page() -> None:
    if b"back=" in request.query_string and (classroom_id := WayBack.read().classroom_id):
        with database().read() as connection:
            classrooms.find_classroom(connection, "id", classroom_id)
