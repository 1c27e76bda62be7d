"""The progress page, the private link, the download and deletion."""

import hmac

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.registry import GAMES
from server.errors import RefusalError
from server.links import public_roots, public_url
from server.progress.report import report
from server.security import become, keyed_hash, next_key, player_id
from server.spreadsheet import csv_download
from server.storage import export, owners
from server.storage.database import database
from server.storage.decisions import score_of

blueprint = Blueprint("progress", __name__, url_prefix="/progress")


@blueprint.get("")
def overview() -> str:
    with database().read() as connection:
        reports = [report(connection, player_id(), kind) for kind in GAMES.values()]
    return render_template(
        "progress/overview.html", reports=reports, link=_private_link(), reachable=bool(public_roots())
    )


@blueprint.get("/decisions.csv")
def download() -> ResponseReturnValue:
    rows = (cells for _, cells in export.decision_rows(database(), player_id()))
    return csv_download("oddsmith-decisions", export.HEADER, rows, "semicolons" in request.args)


@blueprint.route("/delete", methods=["GET", "POST"])
def delete() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("progress/delete.html")
    with database().write(player_id()) as connection:
        owners.delete_records(connection, [player_id()], [player_id()])
    become(next_key())
    return redirect(url_for("progress.overview", deleted=1), 303)


@blueprint.route("/carry/<token:player>/<token:proof>", methods=["GET", "POST"])
def carry(player: str, proof: str) -> ResponseReturnValue:
    """Opening the link only asks, since a page that someone else sent must not change who you are."""
    if not hmac.compare_digest(proof, _proof(player)):
        raise RefusalError(
            404, "This private link does not work", "Copy the whole of it again from your progress page."
        )
    present = player_id()
    if player != present and request.method != "POST":
        with database().read() as connection:
            here, there = (
                sum(score_of(connection, who, game).decisions for game in GAMES) for who in (present, player)
            )
        return render_template("progress/carry.html", here=here, there=there, link=_private_link())
    if player != present:
        if "merge" in request.form:
            with database().write(*sorted((player, present))) as connection:
                owners.merge_player(connection, present, player)
        become(player)
    return redirect(url_for("progress.overview"), 303)


def _proof(player: str) -> str:
    return keyed_hash(f"carry {player}")[:32]


def _private_link() -> str:
    return public_url("progress.carry", player=player_id(), proof=_proof(player_id()))
