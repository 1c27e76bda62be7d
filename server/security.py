"""Who is asking, and the guards on every request: the cookie, CSRF and the content security policy."""

import hmac
import secrets
import time
from datetime import timedelta

from flask import Flask, Response, current_app, request, session

from server.sessions import QuickSessions, check_forms
from server.settings import settings

POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
SECONDS_IN_WEEK = 7 * 24 * 3600
LARGEST_REQUEST = 64 * 1024


class _ScopedSessions(QuickSessions):
    """The cookie stays off plain http when the site has https, and away from its neighbours on a sub-path."""

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure or settings().public_url.startswith("https:")

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"


def protect(app: Flask, secret_key: str) -> None:
    app.config.update(
        SECRET_KEY=secret_key,
        SESSION_COOKIE_NAME="oddsmith",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # The longest that browsers allow.
        WTF_CSRF_TIME_LIMIT=None,  # A tab left open overnight must still work.
        WTF_CSRF_SSL_STRICT=False,  # The token is the guard; some school filters strip the Referer header.
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
    )
    app.session_interface = _ScopedSessions()
    check_forms(app)
    app.after_request(_add_headers)


def player_id() -> str:
    """The anonymous player in the signed cookie."""
    return _remembered("player")


def device_id() -> str:
    """This browser. A seat in a class goes by it, so that it outlasts a change of player."""
    return _remembered("device")


def new_id() -> str:
    return secrets.token_urlsafe(16)


def _remembered(name: str) -> str:
    """Made on first sight. The cookie is renewed weekly while in use."""
    week = int(time.time() // SECONDS_IN_WEEK)
    if session.get("week") != week or name not in session:
        session.permanent = True
        session["week"] = week
        session.setdefault("player", new_id())
        session.setdefault("device", new_id())
    return str(session[name])


def become(player: str | None) -> None:
    """From now on this browser is that player, or a new one."""
    session["player"] = player or new_id()


def keyed_hash(message: str) -> str:
    """A value that only this server can compute."""
    return hmac.digest(str(current_app.secret_key).encode(), message.encode(), "sha256").hex()


def _add_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"  # Some addresses are private links.
    response.headers.setdefault("Cache-Control", "no-store")  # Back must show the present position.
    return response
