"""The progress page, the private link, the download and deletion."""

import hmac

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from engine.core.messages import say
from engine.games import GAMES
from engine.teaching.drill_state import TEST_LENGTH
from server.marks.elsewhere import revealed_class_work
from server.progress.holdings import holdings
from server.progress.joining import join_records
from server.progress.report import report
from server.storage import export, forwards, owners
from server.storage.daily_backups import backup_notice
from server.storage.database import database
from server.storage.erasing import erase, mark_for_erasing
from server.web.errors import RefusalError
from server.web.links import public_roots, public_url
from server.web.notices import announce
from server.web.security import become, changing_record, device_id, keyed_hash, next_key, player_id, record_key
from server.web.spreadsheet import csv_download
from server.web.writes import needs_no_space

blueprint = Blueprint("progress", __name__, url_prefix="/progress")


@blueprint.get("")
def overview() -> str:
    player = player_id()
    with database().read() as connection:
        reports = [report(connection, player, kind) for kind in GAMES.values()]
        class_work = revealed_class_work(connection, device_id())
    return render_template(
        "progress/overview.html",
        reports=sorted(reports, key=lambda one: not one.begun),
        focus=max(reports, key=lambda one: one.urgency),
        class_work=class_work,
        test_length=TEST_LENGTH,
        link=_private_link(),
        reachable=bool(public_roots()),
    )


@blueprint.get("/decisions.csv")
def download() -> ResponseReturnValue:
    rows = (cells for _, cells in export.decision_rows(database(), player_id()))
    return csv_download("oddsmith-decisions", export.HEADER, rows, "semicolons" in request.args)


@blueprint.route("/delete", methods=["GET", "POST"])
@needs_no_space
def delete() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("progress/delete.html", backup_notice=backup_notice(database()))
    with changing_record() as connection:
        player = player_id()
        if owners.has_record(connection, player):
            mark_for_erasing(connection, [player])
        forwards.forward_keys(connection, player, to=forwards.NOWHERE)
    erase(database())
    become(next_key())
    return _done(say("Your data is deleted. This is a fresh start."))


@blueprint.route("/replace-link", methods=["GET", "POST"])
def replace_link() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("progress/replace_link.html")
    with changing_record() as connection:
        forwards.forward_keys(connection, player_id(), to=forwards.NOWHERE)
        forwards.add_key(connection, next_key(), player_id())
    become(next_key())
    return _done(
        say("You have a new private link. The old one no longer works, and only this browser has your record.")
    )


@blueprint.route("/carry/<token:player>/<token:proof>", methods=["GET", "POST"])
def carry(player: str, proof: str) -> ResponseReturnValue:
    """Opening the link only asks, since a page that someone else sent must not change who you are."""
    if not hmac.compare_digest(proof, _proof(player)):
        raise RefusalError(
            404, say("This private link does not work"), say("Copy the whole of it again from your progress page.")
        )
    present = player_id()
    with database().read() as connection:
        linked = _linked_record(connection, player)
        if linked != present and request.method != "POST":
            here = holdings(connection, present) if owners.has_record(connection, present) else None
            there = holdings(connection, linked)
            return render_template("progress/carry.html", here=here, there=there, link=_private_link())
    if linked != present and "merge" in request.form:
        _join(player, linked)
    if request.method == "POST":
        become(player)
    return redirect(url_for("progress.overview"), 303)


def _join(key: str, linked: str) -> None:
    with changing_record(linked) as connection:
        if _linked_record(connection, key) not in (linked, player_id()):
            raise RefusalError(
                409, say("That record has just changed"), say("Nothing was joined. Open the link again.")
            )
        if forwards.follow(connection, key) != player_id():
            join_records(connection, player_id(), linked)


def _linked_record(connection: Connection, key: str) -> str:
    if (record := forwards.follow(connection, key)) == forwards.NOWHERE:
        advice = say(
            "It was replaced, or its record was deleted. If you replaced it, the new one is on your progress page."
        )
        raise RefusalError(404, say("This private link no longer works"), advice)
    return record


def _done(sentence: str) -> ResponseReturnValue:
    announce(sentence)
    return redirect(url_for("progress.overview"), 303)


def _proof(key: str) -> str:
    return keyed_hash(f"carry {key}")[:32]


def _private_link() -> str:
    return public_url("progress.carry", player=record_key(), proof=_proof(record_key()))
