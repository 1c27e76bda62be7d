"""What the front says for itself. These must cost next to nothing, as they are sent when the server is swamped."""

from typing import NamedTuple
from wsgiref.types import WSGIEnvironment

from flask import Flask, Request

from engine.core.messages import say
from server.front.wsgi import Reply
from server.web.language_choice import speak_to
from server.web.languages import language, shown_as_html


class Refusal(NamedTuple):
    status: int
    words: str


BUSY = Refusal(503, say("<b>The server is very busy.</b> Nothing was changed. Try again in a moment."))
CUT_SHORT = Refusal(
    408, say("<b>That did not arrive whole.</b> Nothing was changed. Check your network, and try again.")
)
UNFLUSHED = Refusal(503, say("<b>The server's disk is failing, so that may not be saved.</b> Tell whoever runs it."))

_HEADERS = [
    ("Content-Type", "text/html; charset=utf-8"),
    ("Cache-Control", "no-store"),
    ("Retry-After", "2"),
    ("X-Oddsmith", "1"),
    ("HX-Retarget", "#notice"),
    ("HX-Reswap", "innerHTML"),
    ("HX-Reselect", "p"),
]
_PAGE = (
    '<!doctype html><html lang="{language}"><meta name="viewport" content="width=device-width, initial-scale=1">'
    "<title>Oddsmith</title><p data-connection>{words}</p></html>"
)


def refuse(app: Flask, environ: WSGIEnvironment, refusal: Refusal) -> Reply:
    """It serves both as a page and as a notice for htmx."""
    speak_to(app, Request(environ, populate_request=False))
    page = _PAGE.format(language=language().code, words=shown_as_html(refusal.words))
    return Reply(refusal.status, _HEADERS, page.encode())
