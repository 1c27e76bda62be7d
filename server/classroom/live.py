"""Live pages poll with the version that they show, and get 204 while it is still the present one."""

import hashlib
from typing import Any

from flask import Response, g, make_response, render_template, request

from server.web.languages import language
from server.web.pages import from_htmx, page_or_fragment

_VERSION_HERE = "version-to-come"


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


def self_versioned(fragment: str, **context: Any) -> Response:
    """For the few pages that show the whole class: the version is a hash of the markup itself."""
    markup = render_template(fragment, version=_VERSION_HERE, **context)
    version = version_of(markup.replace(g.get("csrf_token", ""), ""))  # The token is dated to the second.
    return (
        Response(status=204)
        if unchanged(version)
        else make_response(markup.replace(f"v={_VERSION_HERE}", f"v={version}", 1))
    )
