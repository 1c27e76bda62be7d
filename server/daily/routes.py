"""The daily five's page. Every form names its day, so midnight never changes a five under the player's finger."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from engine.core.messages import say
from engine.games import DAILY_GAMES
from engine.teaching.daily import daily_five
from server.daily.address import requested_try, url_of
from server.daily.diary import Diary, Try
from server.daily.screen import daily_screen
from server.sets.steps import Reply, take_step, turn_of
from server.storage.attempts import save_attempt
from server.storage.database import database
from server.web.pages import from_htmx, page_or_fragment
from server.web.security import changing_record, player_id

blueprint = Blueprint("daily", __name__)

DAY_TURNED = say("The day has turned since you opened that page. Here is the five that counts now.")


@blueprint.get("/daily")
def page() -> ResponseReturnValue:
    player = player_id()
    with database().read() as connection:
        diary = Diary.read(connection, player)
        taken = diary.allowed(requested_try(diary))
        return _render(connection, taken, Reply(diary.attempt(connection, player, taken)))


@blueprint.post("/daily")
def step() -> ResponseReturnValue:
    _set_before_locking()
    with changing_record() as connection:
        diary = Diary.read(connection, player_id())
        taken = requested_try(diary)
        if taken != diary.allowed(taken):
            due = diary.attempt(connection, player_id(), diary.due)
            return _render(connection, diary.due, Reply(due, note=DAY_TURNED))
        reply = _take_step(connection, diary, taken)
        if from_htmx() or not reply.fresh:
            return _render(connection, taken, reply)
    return redirect(url_for("daily.page") if taken == Try(diary.today) else url_of(taken), 303)


def _set_before_locking() -> None:
    """Setting a five may have to wait for a solver."""
    player = player_id()
    with database().read() as connection:
        diary = Diary.read(connection, player)
    daily_five(requested_try(diary).day, DAILY_GAMES)


def _take_step(connection: Connection, diary: Diary, taken: Try) -> Reply:
    stored = diary.attempt(connection, player_id(), taken)
    if taken.practice and stored.attempt.closed and request.form.get("turn") == turn_of(stored):
        again = diary.blank(taken)
        return Reply(save_attempt(connection, player_id(), again, again.attempt.go_on()), fresh=True)
    return take_step(connection, player_id(), stored, request.form)


def _render(connection: Connection, taken: Try, reply: Reply) -> ResponseReturnValue:
    screen = daily_screen(connection, player_id(), taken, reply)
    return page_or_fragment("daily/page.html", "daily/table.html", screen=screen)
