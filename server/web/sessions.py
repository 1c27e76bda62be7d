"""Flask's signed cookie and Flask-WTF's CSRF check, each remembering what it has already verified."""

import time
from hmac import compare_digest

from flask import Flask, Request, Response, g, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import CSRFProtect, generate_csrf

from server.runtime.context import this_request, this_session
from server.runtime.memory import Memory

MOST_REMEMBERED = 4096
SECONDS_IN_DAY = 86_400


class QuickSessions(SecureCookieSessionInterface):
    """No value is changed in place, so a shallow copy is safe. A cookie's age is checked again each day."""

    def __init__(self) -> None:
        self._verified: Memory[tuple[str, float], dict[str, object]] = Memory(MOST_REMEMBERED)

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        key = request.cookies.get(self.get_cookie_name(app), ""), time.time() // SECONDS_IN_DAY
        if (known := self._verified.get(key)) is not None:
            return self.session_class(known)
        opened = super().open_session(app, request)
        if opened:
            self._verified.put(key, dict(opened.items()))
        return opened

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if session.modified:
            super().save_session(app, session, response)
        elif session.accessed:
            response.headers.add("Vary", "Cookie")


def check_forms(app: Flask) -> None:
    """A token never expires, so one that was made for a session, or matched it once, serves all its replies."""
    app.config["WTF_CSRF_CHECK_DEFAULT"] = False
    csrf = CSRFProtect(app)
    tokens = Memory[str, str](MOST_REMEMBERED)

    def remembered() -> str:
        return tokens.get(this_session().get("csrf_token", "")) or ""

    @app.template_global()
    def csrf_token() -> str:
        token: str | None = g.get("csrf_token")
        if token is None:
            token = remembered() or generate_csrf()
            g.csrf_token = tokens.put(session["csrf_token"], token)
        return token

    app.context_processor(lambda: {"csrf_token": csrf_token})  # Flask-WTF's would hide the global.

    @app.before_request
    def check() -> None:
        asking = this_request()
        if asking.method in ("GET", "HEAD", "OPTIONS") or not asking.endpoint:
            return
        token = asking.form.get("csrf_token", "")
        if token and compare_digest(token.encode(errors="replace"), remembered().encode()):
            g.csrf_token = token
            return
        csrf.protect()
        if token:
            g.csrf_token = tokens.put(this_session().get("csrf_token", ""), token)
