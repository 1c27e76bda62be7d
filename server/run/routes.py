"""A run's one page. It shows whatever step the player's latest run is at."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from engine.assembly import AnyGame
from engine.core.messages import say
from engine.core.setup import Setup
from engine.teaching.run_course import Tier
from server.run.screen import RunScreen, run_screen
from server.run.steps import NEW, Runner
from server.sets.steps import Reply
from server.storage.database import database
from server.web.errors import RefusalError
from server.web.notices import announce
from server.web.pages import from_htmx, page_or_fragment
from server.web.security import changing_record, player_id

blueprint = Blueprint("run", __name__)


@blueprint.get("/run/<game:kind>")
def page(kind: type[AnyGame]) -> ResponseReturnValue:
    _require_runs(kind)
    with database().read() as connection:
        runner = Runner.read(connection, player_id(), kind)
        screen = run_screen(runner, Reply(runner.latest().stored))
    return _render(kind, screen)


@blueprint.post("/run/<game:kind>")
def step(kind: type[AnyGame]) -> ResponseReturnValue:
    _require_runs(kind)
    if request.form.get("turn") == NEW:
        with database().read() as connection:  # Picking deals may wait for a solver, so it is done before the lock.
            Runner.read(connection, player_id(), kind).asked_for(request.form)
    with changing_record() as connection:
        reply = Runner.read(connection, player_id(), kind).step(request.form)
    if from_htmx() or reply.entry.text or reply.entry.error:
        with database().read() as connection:
            return _render(kind, run_screen(Runner.read(connection, player_id(), kind), reply))
    if reply.note:
        announce(reply.note)
    return redirect(url_for("run.page", kind=kind), 303)


def _require_runs(kind: type[AnyGame]) -> None:
    if kind.course is None:
        raise RefusalError(404, say("This game has no run"), say("Open the game and choose Play."))


def _render(kind: type[AnyGame], screen: RunScreen) -> ResponseReturnValue:
    return page_or_fragment(
        "run/page.html",
        "run/table.html",
        bool(screen.problem.entry.error),
        screen=screen,
        setup=Setup.read(kind, {}),
        url=url_for("run.page", kind=kind),
        tiers=Tier,
        new=NEW,
    )
