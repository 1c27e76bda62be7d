"""What every route shares: the setup in its address, and a page or its fragment at one URL."""

from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import parse_qsl, urlencode

from flask import Response, abort, g, make_response, render_template, request

from engine.core.fields import InputError
from engine.core.rule_change import change_setup
from engine.core.setup import Setup
from engine.core.solver import AnySolver
from server.runtime.context import this_request

WAS = "was"
"""The parameter in which a change of rules names the setup that it comes from."""


def requested_setup(kind: type[AnySolver]) -> Setup:
    """The setup in the address. If it cannot be used, the reply is the rules form with a message by the field."""
    if not this_request().query_string:
        return _standard_setup(kind)
    try:
        if before := earlier_setup(kind):
            setup, notes = change_setup(before, request.args)
            note_adjustment(*notes)
            return setup
        return Setup.read(kind, request.args)
    except InputError as error:
        if from_htmx():
            raise
        abort(make_response(_refused_rules(kind, error), 422))


def earlier_setup(kind: type[AnySolver]) -> Setup | None:
    """The setup that this request changes, if it is a change of rules."""
    return nearest_setup(kind, dict(parse_qsl(request.args[WAS]))) if WAS in request.args else None


def leaving(setup: Setup) -> dict[str, str]:
    """The parameter that makes a link or a form a change of rules."""
    return {WAS: urlencode(setup.query) or "standard"}


def note_adjustment(*sentences: str) -> None:
    """Has the page say, once each, what gave way to the new rules."""
    g.adjustments = list(dict.fromkeys([*adjustments(), *sentences]))


def adjustments() -> list[str]:
    """What had to give way to the new rules, for the page to say."""
    return list(g.get("adjustments", ()))


def with_query(url: str, parameters: Mapping[str, Any]) -> str:
    """Unlike `url_for`, it is safe for names that came from an address."""
    return f"{url}{'&' if '?' in url else '?'}{urlencode(parameters, safe=',')}" if parameters else url


def _refused_rules(kind: type[AnySolver], error: InputError) -> str:
    """The form again. The rest of the address passes through it."""
    nearest = nearest_setup(kind, request.args)
    dial = nearest.game.dial()
    in_form = {*nearest.parameters, dial.name if dial else "", "dial_unless_changed", "pasted"}
    kept = {name: text for name, text in request.args.items() if name not in in_form}
    return render_template("rules.html", nearest=nearest, error=error, kept=kept)


@cache
def _standard_setup(kind: type[AnySolver]) -> Setup:
    return Setup.read(kind, {})


def nearest_setup(kind: type[AnySolver], typed: Mapping[str, str]) -> Setup:
    """As much of a refused setup as can be used, from which to draw its form again."""
    usable = dict(typed)
    while True:
        try:
            return Setup.read(kind, usable)
        except InputError as error:
            if usable.pop(error.field, None) is None and usable.pop("opponents", None) is None:
                usable.clear()


def from_htmx() -> bool:
    """Whether the reply will be swapped into a page that is already open."""
    return "HTTP_HX_REQUEST" in this_request().environ


def page_or_fragment(page: str, fragment: str, refused: bool = False, /, **context: Any) -> Response:
    """`refused` marks a form sent back with a message by a field. For htmx that is an ordinary swap."""
    if from_htmx():
        return Response(render_template(fragment, **context))
    response = make_response(render_template(page, **context), 422 if refused else 200)
    if request.method == "POST":  # With no-store, Back to this page would be a browser error.
        response.headers["Cache-Control"] = "private, no-cache"
    return response
