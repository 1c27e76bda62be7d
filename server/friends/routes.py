"""A table of our own: opening it, sitting down, and its one live page."""

from dataclasses import replace

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from engine.assembly import AnyGame
from engine.core.fields import InputError
from engine.core.messages import say
from engine.core.setup import Setup
from server.classroom.live import unchanged
from server.classroom.names import read_name
from server.classroom.visit import Visit, look_in, redirect_after
from server.friends import hosting
from server.friends.match import RUNNER
from server.friends.screen import TablePage, page_of, version_at
from server.storage.activities import find_place
from server.storage.classrooms import find_friends_table
from server.storage.database import database
from server.web.pace import quick
from server.web.pages import from_htmx, page_or_fragment
from server.web.security import device_id

blueprint = Blueprint("friends", __name__)
TOO_LATE = say("The table had moved on, so that was not counted.")


@blueprint.post("/friends/<game:kind>")
def open_table(kind: type[AnyGame]) -> ResponseReturnValue:
    table = hosting.open_table(Setup.read(kind, request.args).for_seat(0))
    with hosting.changing(table.id) as party:
        hosting.sit_down(party, "")
    return _back_to(table.id)


@blueprint.get("/table/<table_id>")
@quick
def page(table_id: str) -> ResponseReturnValue:
    """Any id is taken, so that a link that was cut short is explained too."""
    return look_in(table_id, _arrive, _show)


@blueprint.post("/table/<token:table_id>/seat")
def sit(table_id: str) -> ResponseReturnValue:
    try:
        with hosting.changing(table_id) as party:
            if "seat" in request.form:
                hosting.take_over(party, request.form["seat"])
            else:
                hosting.sit_down(party, read_name(request.form.get("name", "")))
    except InputError as error:
        with database().read() as connection:
            return _show(_arrive(connection, table_id), complaint=error.message)
    return _back_to(table_id)


@blueprint.post("/table/<token:table_id>/leave")
def leave(table_id: str) -> ResponseReturnValue:
    with hosting.changing(table_id) as party:
        if party.me:
            hosting.leave(party.connection, party.me)
    return redirect(url_for("home.page"), 303)


@blueprint.post("/table/<token:table_id>/start")
def start(table_id: str) -> ResponseReturnValue:
    with hosting.changing(table_id) as party:
        hosting.start_match(party, request.form.get("after", ""))
    return _back_to(table_id)


@blueprint.post("/table/<token:table_id>/move")
@quick
def move(table_id: str) -> ResponseReturnValue:
    with database().write(f"{table_id} {device_id()}", shared=table_id) as connection:
        visit = _arrive(connection, table_id)
        party = hosting.party_of(visit)
        player = visit.active_participant
        if party is None or player is None or request.args.get("match") != str(player.activity.number):
            return _show(visit, note=TOO_LATE)
        part = RUNNER.take_part(player, request.form)
        visit = visit.after_step(part)
        shown = page_of(party, part, version_at(party, visit))
    return redirect_after(part, url_for("friends.page", table_id=table_id)) or _render(shown, part.refused)


def _arrive(connection: Connection, table_id: str) -> Visit:
    """Someone with no seat in the match only waits for the next."""
    visit = Visit.to(connection, find_friends_table(connection, table_id) if table_id.isprintable() else None)
    player = visit.participant
    has_seat = player and find_place(connection, player.activity.id, player.student.id)
    return visit if has_seat else replace(visit, activity=None)


def _show(visit: Visit, note: str = "", complaint: str = "") -> Response:
    party = hosting.party_of(visit)
    if party is None:
        response = _render(None)
        response.status_code = 200 if from_htmx() else 404
        return response
    version = version_at(party, visit)
    if unchanged(version):
        return Response(status=204)
    part = RUNNER.take_part(visit.participant, None) if visit.participant else None
    return _render(page_of(party, part, version), bool(complaint), note, complaint)


def _render(shown: TablePage | None, refused: bool = False, note: str = "", complaint: str = "") -> Response:
    return page_or_fragment(
        "friends/page.html",
        "friends/live.html",
        refused,
        page=shown,
        note=note,
        name_complaint=complaint,
        typed_name=request.form.get("name", "")[:200],
        lifetime=hosting.LIFETIME,
    )


def _back_to(table_id: str) -> ResponseReturnValue:
    return redirect(url_for("friends.page", table_id=table_id), 303)
