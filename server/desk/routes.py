"""The controls of the server's own computer."""

import sys
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, Response, current_app, redirect, render_template, request, url_for
from werkzeug import Response as Reply

from engine.core.messages import say
from server.runtime.about import COMMAND
from server.runtime.desk import Desk, Order, Phones, desk
from server.runtime.settings import settings
from server.storage.backup import BackupError, back_up
from server.storage.database import database
from server.web.errors import RefusalError
from server.web.links import public_roots
from server.web.notices import announce
from server.web.own_computer import own_desk
from server.web.writes import needs_no_space

blueprint = Blueprint("desk", __name__, url_prefix="/desk")
CHUNK = 256 * 1024


def require_desk() -> Desk:
    if found := own_desk():
        return found
    if desk():
        advice = say("They work only in the teacher's browser, on the computer that runs Oddsmith.")
    else:
        advice = say(
            "A hosted service has none, and nor has <code>flask run</code>. To let phones join, download a backup or "
            "quit from a page, start Oddsmith on your own computer with <code>{command}</code>.",
            command=COMMAND,
        )
    raise RefusalError(403, say("These controls are not available here"), advice)


@blueprint.get("")
def page() -> str:
    require_desk()
    return render_template("desk/page.html")


@blueprint.post("/let-phones-join")
@needs_no_space
def let_phones_join() -> Reply:
    own = require_desk()
    own.ask(Order.LET_PHONES_IN)
    if own.phones is Phones.SHUT_OUT:
        advice = say("Another program may be using this port on the network. Quit Oddsmith, and start it again.")
        raise RefusalError(503, say("Phones could not be let in"), advice)
    if public_roots():
        announce(say("Phones can join now. If this computer asks whether to allow Oddsmith or Python, allow it."))
    return _back()


@blueprint.post("/stop-phones")
@needs_no_space
def stop_phones() -> Reply:
    require_desk().ask(Order.SHUT_PHONES_OUT)
    return _back()


@blueprint.post("/backup")
@needs_no_space
def backup() -> Response:
    require_desk()
    chunks = _backup_in_chunks()
    try:
        next(chunks)
    except (OSError, BackupError) as error:
        current_app.logger.error("The backup failed: %s", error)
        advice = say("The disk may be full. Make some room, and try again.")
        raise RefusalError(503, say("That did not go through"), advice) from error
    name = f"oddsmith-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite3"
    return Response(
        chunks, mimetype="application/vnd.sqlite3", headers={"Content-Disposition": f"attachment; filename={name}"}
    )


@blueprint.get("/quit")
def confirm_quit() -> str:
    require_desk()
    return render_template("desk/quit.html")


@blueprint.post("/quit")
@needs_no_space
def quit_now() -> str:
    require_desk().send(Order.QUIT)
    return render_template("desk/stopped.html", portable=hasattr(sys, "frozen"))


def _backup_in_chunks() -> Iterator[bytes]:
    """The first is empty, and comes once the copy is whole. The copy is deleted however the download ends."""
    with TemporaryDirectory(prefix="oddsmith-") as folder:
        file = Path(folder, "backup")
        back_up(database(), file, settings().secret_key)
        yield b""
        with file.open("rb") as copy:
            while chunk := copy.read(CHUNK):
                yield chunk


def _back() -> Reply:
    """The guard has seen that the referrer is a page of this site."""
    return redirect(request.referrer or url_for("desk.page"), 303)
