"""Flask's signed cookie and Flask-WTF's CSRF check, each remembering what it has already verified."""

import time

from flask import Flask, Request, Response, g, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import CSRFProtect, generate_csrf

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
    """A token never expires, so one that matched a session once always will, and the reply may carry it again."""
    app.config["WTF_CSRF_CHECK_DEFAULT"] = False
    csrf = CSRFProtect(app)
    verified = Memory[tuple[str, str], bool](MOST_REMEMBERED)
    app.jinja_env.globals["csrf_token"] = lambda: g.get("csrf_token") or generate_csrf()

    @app.before_request
    def check() -> None:
        if request.method in ("GET", "HEAD", "OPTIONS") or not request.endpoint:
            return
        token = request.form.get("csrf_token", "")
        pair = token, session.get("csrf_token", "")
        if not verified.get(pair):
            csrf.protect()
        if token:
            verified.put(pair, True)
            g.csrf_token = token
