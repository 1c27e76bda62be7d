"""Every failure as a friendly message that names the cause and the fix."""

import sqlite3
from json import JSONDecodeError

from flask import Flask, Response, current_app, make_response, render_template, request, url_for
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import DatabaseError, InterfaceError
from sqlalchemy.exc import TimeoutError as BusyError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from engine.core.fields import InputError
from engine.core.messages import say
from server.storage.damage import is_damage, sqlite_code
from server.storage.database import database
from server.web.frames import own_address
from server.web.pages import from_htmx

DATABASE_ERRORS = (DatabaseError, InterfaceError, BusyError, sqlite3.Error, JSONDecodeError)
"""The only JSON that the server reads is what it stored."""

_MESSAGES = {
    404: (say("There is nothing here"), say("The address may be mistyped, or what it led to may have been deleted.")),
    405: (say("This address does not work that way"), say("Go back, and use the buttons on the page.")),
    413: (say("That was too much to send"), say("Shorten what you typed, and try again.")),
    500: (say("Something went wrong on our side"), say("Your finished moves are saved. Reload the page to go on.")),
}
_UNREADABLE = (say("That request made no sense to us"), say("Reload the page, and try again."))


class RefusalError(Exception):
    """Raise from any route to turn a request down in plain words."""

    def __init__(self, status: int, title: str, advice: str) -> None:
        super().__init__(title)
        self.status = status
        self.title = title
        self.advice = advice


def handle_errors(app: Flask) -> None:
    """From now on the app answers each failure with a page, or with a notice for htmx."""
    app.register_error_handler(RefusalError, lambda error: _problem(error.status, error.title, error.advice))
    app.register_error_handler(InputError, lambda error: _problem(422, say("That won't work"), error.message))
    app.register_error_handler(CSRFError, _unverified)
    app.register_error_handler(HTTPException, _http_error)
    for trouble in DATABASE_ERRORS:
        app.register_error_handler(trouble, _database_trouble)
    app.after_request(_mark_as_ours)


def _mark_as_ours(response: Response) -> Response:
    """So that a page can tell our replies from those of a Wi-Fi sign-in page or a proxy."""
    response.headers.add("X-Oddsmith", "1")
    return response


def _problem(status: int, title: str, advice: str, passing: bool = False, new_tab: bool = False) -> Response:
    """For htmx the message goes to the notice bar, and the page stays as it was.

    One that is `passing` is cleared by the next poll that gets through. `new_tab` adds a way out of a frame.
    """
    if from_htmx():
        notice = render_template("notice.html", title=title, advice=advice, passing=passing, new_tab=new_tab)
        return make_response(notice, status, {"HX-Retarget": "#notice", "HX-Reswap": "innerHTML", "HX-Reselect": "p"})
    address = _page_to_reopen() if new_tab else ""
    return make_response(render_template("error.html", title=title, advice=advice, new_tab=address), status)


def _page_to_reopen() -> str:
    """Most forms are sent to the address of their own page."""
    has_page = current_app.url_map.bind("").test(request.path, "GET")
    return own_address() if has_page else url_for("home.page")


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    response = _problem(status, *_MESSAGES.get(status, _UNREADABLE))
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _unverified(_: CSRFError) -> Response:
    if current_app.session_interface.get_cookie_name(current_app) not in request.cookies:
        advice = say(
            "Oddsmith needs one cookie to remember your game. Allow cookies for this site, then reload the page."
        )
        return _problem(400, say("Cookies are blocked"), advice, new_tab=True)
    return _problem(400, say("This page is out of date"), say("Nothing was changed. Reload the page, and try again."))


def reopen_if_read_only(error: Exception) -> None:
    """A file that was opened read-only stays so until it is opened afresh."""
    if sqlite_code(error) == sqlite3.SQLITE_READONLY:
        database().close()


def _database_trouble(error: Exception) -> Response:
    current_app.logger.error("The database refused a request: %s", getattr(error, "orig", error))
    if isinstance(error, JSONDecodeError) or is_damage(error):
        advice = say("Nothing was changed. Whoever runs this server should stop it, and restore the latest backup.")
        return _problem(503, say("The database is damaged"), advice)
    reopen_if_read_only(error)
    advice = say(
        "The database is busy, full, read-only or out of reach. Your earlier moves are safe. Try again in a moment."
    )
    response = _problem(503, say("That did not go through"), advice, passing=True)
    response.headers["Retry-After"] = "2"
    return response
