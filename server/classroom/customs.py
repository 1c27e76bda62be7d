"""A class's language and currency sign, which hold on every page whose address names the class.

A worksheet or a replay may be shared beyond the class, so its address has the customs in place of the class.
"""

from typing import Any

from flask import Blueprint, g, has_request_context, redirect, request, url_for
from flask.typing import ResponseReturnValue

from engine.core.fields import InputError
from engine.core.language import CURRENCIES, DOLLAR
from engine.core.messages import say
from server.classroom import control
from server.runtime.context import this_request
from server.storage import classrooms
from server.storage.classrooms import Classroom
from server.storage.database import database
from server.web.language_choice import offered_languages, speak_in_class
from server.web.way_back import WayBack

blueprint = Blueprint("customs", __name__)
_SHARED_PAGES = ("unit.", "plans.ready", "replay.", "play.fairness")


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
        _adopt(classroom.language, classroom.currency)


classrooms.on_finding.append(follow_customs)


@blueprint.before_app_request
def _find_customs_in_the_query() -> None:
    query = this_request().query_string
    if b"currency=" in query and (currency := request.args.get("currency", "")) in CURRENCIES:
        _adopt(request.args.get("class_language", ""), currency)
    elif b"back=" in query and (classroom_id := WayBack.read().classroom_id):
        with database().read() as connection:
            classrooms.find_classroom(connection, "id", classroom_id)


@blueprint.app_url_defaults
def _pass_customs_on(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint.startswith(_SHARED_PAGES) and "key" not in values and "customs" in g:
        values.update(g.customs)


def _adopt(language: str, currency: str) -> None:
    if language or currency != DOLLAR:
        g.customs = {"class_language": language or None, "currency": currency}
        speak_in_class(language, currency)
