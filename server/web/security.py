"""Who is asking, and the guards on every request: the cookie, CSRF and frames."""

import hmac
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from flask import Flask, Response, current_app, g, request, session
from sqlalchemy import Connection

from engine.core.messages import say, sentences
from server.runtime.context import this_session
from server.runtime.settings import settings
from server.storage.database import database
from server.storage.forwards import NOWHERE, follow
from server.web.errors import RefusalError
from server.web.frames import guard_frames, is_framed, is_https
from server.web.notices import announce, take_notice
from server.web.sessions import QuickSessions, check_forms

COOKIE = "oddsmith"
FRAMED_COOKIE = "oddsmith-framed"
SECONDS_IN_WEEK = 7 * 24 * 3600
LARGEST_REQUEST = 64 * 1024
RECORD_GONE = say(
    "The record that this browser used was deleted, or its private link was replaced. This is a fresh start."
)


class _ScopedSessions(QuickSessions):
    """The cookie stays off plain http when the site has https, and away from its neighbours on a sub-path.

    In another site's frame a browser will not keep it. A second cookie serves there, kept apart for each such site.
    """

    def get_cookie_partitioned(self, app: Flask) -> bool:
        if not settings().course_sites or COOKIE in request.cookies:
            return False
        return FRAMED_COOKIE in request.cookies or (is_framed() and is_https())

    def get_cookie_name(self, app: Flask) -> str:
        return FRAMED_COOKIE if self.get_cookie_partitioned(app) else COOKIE

    def get_cookie_samesite(self, app: Flask) -> str:
        return "None" if self.get_cookie_partitioned(app) else "Lax"

    def get_cookie_secure(self, app: Flask) -> bool:
        return is_https()

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"


def protect(app: Flask, secret_key: str) -> None:
    app.config.update(
        SECRET_KEY=secret_key,
        SESSION_COOKIE_NAME=COOKIE,
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # The longest that browsers allow.
        WTF_CSRF_TIME_LIMIT=None,  # A tab left open overnight must still work.
        WTF_CSRF_SSL_STRICT=False,  # The token is the guard; some school filters strip the Referer header.
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
    )
    app.session_interface = _ScopedSessions()
    guard_frames(app)
    check_forms(app)
    app.add_template_global(take_notice)
    app.after_request(_add_headers)


def player_id() -> str:
    """The id of this browser's record. A route that writes to it must ask within `changing_record`."""
    if "player_id" not in g:
        with database().read() as connection:
            g.player_id = _find_record(connection)
    return str(g.player_id)


@contextmanager
def changing_record(*others: str) -> Iterator[Connection]:
    """A transaction that locks this browser's record and any `others`.

    The key is followed under the lock, so no move lands in a record that has just been joined or deleted.
    """
    expected = record_key()
    while True:
        with database().write(*sorted({expected, *others})) as connection:
            found = g.player_id = _find_record(connection)
            if found == expected:
                yield connection
                return
        expected = found


def record_key() -> str:
    """What the cookie and the private link hold. `storage.forwards` knows the record that it leads to."""
    return _remembered("player")


def next_key() -> str:
    """The key that this browser takes when its own dies. Derived, so a lost reply or a double click cannot lose it."""
    return keyed_hash(f"after {record_key()} on {device_id()}")[:32]


def _find_record(connection: Connection) -> str:
    if (found := follow(connection, record_key())) != NOWHERE:
        return found
    become(next_key())
    found = _find_record(connection)
    if found == record_key():  # A key that replaces a link leads to the old record, and this one does not.
        announce(RECORD_GONE)
        if request.method == "POST":
            raise RefusalError(
                409, say("This page is out of date"), sentences(RECORD_GONE, say("Reload the page to begin."))
            )
    return found


def device_id() -> str:
    """This browser. A seat in a class goes by it, so that it outlasts a change of player."""
    return _remembered("device")


def new_id() -> str:
    return secrets.token_urlsafe(16)


def _remembered(name: str) -> str:
    """Made on first sight. The cookie is renewed weekly while in use."""
    week = int(time.time() // SECONDS_IN_WEEK)
    cookie = this_session()
    if cookie.get("week") != week or name not in cookie:
        cookie.permanent = True
        cookie["week"] = week
        cookie.setdefault("player", new_id())
        cookie.setdefault("device", new_id())
    return str(cookie[name])


def become(key: str) -> None:
    """From now on this browser holds that key."""
    session["player"] = key
    g.pop("player_id", None)


def keyed_hash(message: str) -> str:
    """A value that only this server can compute."""
    return hmac.digest(str(current_app.secret_key).encode(), message.encode(), "sha256").hex()


def _add_headers(response: Response) -> Response:
    response.headers.add("X-Content-Type-Options", "nosniff")
    response.headers.setdefault("Cache-Control", "no-store")  # Back must show the present position.
    return response
