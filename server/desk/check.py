"""The connection check: the teacher scans a code with one phone, and sees whether it arrived."""

import sys
import time
from enum import StrEnum, auto
from urllib.parse import urlsplit

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from server.desk.causes import likely_causes
from server.desk.routes import require_desk
from server.runtime.desk import desk
from server.runtime.network import is_loopback, vpn_is_on
from server.web.links import public_roots, public_url
from server.web.pages import from_htmx, page_or_fragment

blueprint = Blueprint("connection", __name__)
PATIENCE_SECONDS = 25


class Stage(StrEnum):
    UNREACHABLE = auto()
    WAITING = auto()
    OVERDUE = auto()
    WORKED = auto()


@blueprint.get("/desk/check")
def check() -> Response:
    """The address holds when the check began, so a phone that came earlier proves nothing."""
    own = require_desk()
    roots = public_roots()
    asked = request.args.get("address")
    root = asked if asked in roots else next(iter(roots), "")
    since = request.args.get("since", type=float)
    if since is None or not 0 < since <= time.time():
        return redirect(url_for(".check", address=root or None, since=time.time()), 303)
    stage = _stage(root, own.greeted_since(since), time.time() - since)
    version = f"{stage} {root}"
    if from_htmx() and request.args.get("v") == version:
        return Response(status=204)
    return page_or_fragment(
        "desk/check.html",
        "desk/check_live.html",
        stage=stage,
        root=root,
        others=[other for other in roots if other != root],
        link=public_url(".hello", root),
        again=url_for(".check", address=root, since=since, v=version),
        causes=likely_causes(sys.platform, request.environ["SERVER_PORT"], len(roots) > 1, vpn_is_on()),
    )


@blueprint.get("/hello")
def hello() -> str:
    """What the phone opens. A visit from this computer itself has crossed no network."""
    roots = public_roots()
    peer = request.remote_addr or "localhost"
    from_here = is_loopback(peer) or any(urlsplit(root).hostname == peer for root in roots)
    visited = request.root_url.rstrip("/")
    if (shared := desk()) and not from_here and visited in roots:
        shared.note_greeting(visited)
    return render_template("desk/hello.html", from_here=from_here)


def _stage(root: str, greeted: bool, waited: float) -> Stage:
    if not root:
        return Stage.UNREACHABLE
    if greeted:
        return Stage.WORKED
    return Stage.WAITING if waited < PATIENCE_SECONDS else Stage.OVERDUE
