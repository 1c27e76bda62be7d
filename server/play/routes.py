"""Solo play and the fairness check."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from engine.assembly import AnyGame
from engine.coaching.coach import Grade
from engine.teaching.diagnosis import Diagnosis
from server.play import fairness
from server.play.coaching import CHOICES, choose_coaching
from server.play.habits import look_for_news, news_of
from server.play.picker import Picker
from server.play.request import StepRequest
from server.play.screen import Screen
from server.play.stages import FOR_TEMPLATES
from server.play.steps import show, show_as_left, take_step, unsaved
from server.play.table import Table
from server.storage.database import database
from server.web.links import setup_url
from server.web.notices import announce
from server.web.pace import quick
from server.web.pages import from_htmx, page_or_fragment, requested_setup
from server.web.security import changing_record, player_id

blueprint = Blueprint("play", __name__)
for helper in (Grade, *FOR_TEMPLATES):
    blueprint.add_app_template_global(helper)
blueprint.add_app_template_global(fairness.fair_url)
blueprint.add_url_rule("/fair", "fairness", fairness.page)
blueprint.add_url_rule("/fair/<token:token>", "fairness", fairness.page)


@blueprint.get("/play/<game:kind>")
def table(kind: type[AnyGame]) -> ResponseReturnValue:
    setup = requested_setup(kind)
    with database().read() as connection:
        solo = Table.solo(connection, player_id(), setup)
        screen = show_as_left(connection, solo, solo.latest(connection), setup.seat, request.args)
        news = news_of(connection, player_id(), kind, screen.round_token) if screen.may_have_news else None
    return _render(screen, news=news)


@blueprint.post("/play/<game:kind>")
@quick
def step(kind: type[AnyGame]) -> ResponseReturnValue:
    setup = requested_setup(kind)
    asked = StepRequest.read(request.form.to_dict())
    with changing_record() as connection:
        solo = Table.solo(connection, player_id(), setup)
        screen = take_step(connection, solo, solo.latest(connection), setup.seat, asked)
        if screen.may_have_news and not from_htmx():  # A page with htmx asks afterwards, so that no move waits.
            look_for_news(connection, player_id(), kind, screen.round_token)
    if from_htmx() or screen.entry.error:
        return _render(screen, refused=bool(screen.entry.error))
    if screen.note:
        announce(screen.note)
    return redirect(setup_url("play.table", setup, **unsaved(screen, asked)), 303)


@blueprint.post("/play/<game:kind>/news")
def habit_news(kind: type[AnyGame]) -> ResponseReturnValue:
    """What the round that has just ended showed of the player's habits, which is usually nothing new."""
    setup = requested_setup(kind)
    news = None
    with changing_record() as connection:
        solo = Table.solo(connection, player_id(), setup)
        screen = show(connection, solo, solo.latest(connection), setup.seat)
        if screen.may_have_news:
            look_for_news(connection, player_id(), kind, screen.round_token)
            news = news_of(connection, player_id(), kind, screen.round_token)
    if not from_htmx():
        return redirect(setup_url("play.table", setup), 303)
    return render_template("play/news.html", screen=screen, news=news) if news else ("", 204)


@blueprint.post("/play/<game:kind>/coach")
def coach_setting(kind: type[AnyGame]) -> ResponseReturnValue:
    setup = requested_setup(kind)
    with changing_record() as connection:
        choose_coaching(connection, player_id(), request.form.get("coach", ""))
    return redirect(setup_url("play.table", setup), 303)


def _render(screen: Screen, refused: bool = False, news: Diagnosis | None = None) -> ResponseReturnValue:
    context = {"screen": screen, "url": setup_url("play.table", screen.setup), "news": news}
    around = {} if from_htmx() else {"picker": Picker.beside(screen.setup), "choices": CHOICES}
    return page_or_fragment("play/page.html", "play/solo.html", refused, **context, **around)
