"""Live pages poll with the version that they show, and get 204 while it is still the present one."""

import hashlib

from flask import Response, request

from server.web.languages import language
from server.web.pages import from_htmx, page_or_fragment


def version_of(*parts: object) -> str:
    """A page is out of date too when its language or currency changes."""
    spoken = language()
    return hashlib.blake2s(repr((parts, spoken.code, spoken.currency)).encode(), digest_size=8).hexdigest()


def unchanged(version: str) -> bool:
    return from_htmx() and request.args.get("v") == version


def class_is_gone() -> Response:
    """It holds no poll, so a page that is given it stops asking."""
    response = page_or_fragment("class/gone.html", "class/gone_live.html")
    response.status_code = 200 if from_htmx() else 404
    return response
