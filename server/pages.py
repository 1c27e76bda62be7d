"""What every route shares: the setup in its address, and a page or its fragment at one URL."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from flask import Response, abort, make_response, render_template, request

from engine.fields import InputError
from engine.protocol import AnyGame
from engine.setup import Setup


def requested_setup(kind: type[AnyGame]) -> Setup:
    """The setup in the address. If it cannot be used, the reply is the rules form with a message by the field."""
    try:
        return Setup.read(kind, request.args) if request.query_string else _standard_setup(kind)
    except InputError as error:
        if from_htmx():
            raise
        page = render_template("rules.html", nearest=nearest_setup(kind, request.args), error=error)
        abort(make_response(page, 422))


@cache
def _standard_setup(kind: type[AnyGame]) -> Setup:
    return Setup.read(kind, {})


def nearest_setup(kind: type[AnyGame], typed: Mapping[str, str]) -> Setup:
    """As much of a refused setup as can be used, from which to draw its form again."""
    usable = dict(typed)
    while True:
        try:
            return Setup.read(kind, usable)
        except InputError as error:
            if usable.pop(error.field, None) is None and usable.pop("opponents", None) is None:
                usable.clear()


def from_htmx() -> bool:
    return "HX-Request" in request.headers


def page_or_fragment(page: str, fragment: str, refused: bool = False, /, **context: Any) -> Response:
    """`refused` marks a form sent back with a message by a field. For htmx that is an ordinary swap."""
    if from_htmx():
        return make_response(render_template(fragment, **context))
    return make_response(render_template(page, **context), 422 if refused else 200)
