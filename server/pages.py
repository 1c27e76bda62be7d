"""What every route shares: URL converters, links to a setup, and a page or its fragment at one URL."""

import time
from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Response, abort, make_response, render_template, request, url_for
from jinja2 import StrictUndefined
from werkzeug.routing import BaseConverter, ValidationError

from engine import scale
from engine.fields import InputError
from engine.protocol import AnyGame
from engine.registry import GAMES
from engine.setup import Setup, seat_field
from server.about import COMMAND
from server.charts.svg import draw
from server.network import is_loopback, reachable_urls
from server.play.cast import cast_of
from server.settings import settings
from server.templating import QuickEnvironment


class GameConverter(BaseConverter):
    """`<game:kind>` gives the route the game's class. Links may pass the class, a game or its key."""

    def to_python(self, value: str) -> type[AnyGame]:
        if value not in GAMES:
            raise ValidationError
        return GAMES[value]

    def to_url(self, value: Any) -> str:
        return str(getattr(value, "key", value))


class TokenConverter(BaseConverter):
    regex = r"[A-Za-z0-9_-]{8,64}"


class NumberConverter(BaseConverter):
    """Short enough for any database's integers."""

    regex = r"[0-9]{1,15}"

    def to_python(self, value: str) -> int:
        return int(value)


def prepare_pages(app: Flask) -> None:
    app.jinja_environment = QuickEnvironment
    app.url_map.converters.update(game=GameConverter, token=TokenConverter, number=NumberConverter)
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    macros = cache(lambda name: app.jinja_env.get_template(name).module)
    app.jinja_env.globals.update(
        games=GAMES,
        launch_command=COMMAND,
        setup_url=setup_url,
        ago=ago,
        seat_field=seat_field,
        draw_chart=draw,
        game_macros=lambda game, name: macros(f"{game.key}/{name}.html"),
        game_has=cache(lambda key, name: f"{key}/{name}.html" in app.jinja_env.list_templates()),
        activity_macros=lambda kind: macros(f"class/activities/{kind.template}.html"),
        cast_of=cast_of,
        plural=scale.plural,
        listed=scale.listed,
        digits_apart=scale.digits_apart,
    )


def setup_url(endpoint: str, setup: Setup, **more: Any) -> str:
    """A link that keeps the rules, opponents and seat. An entry of None in `more` drops that parameter."""
    parameters: dict[str, Any] = setup.query | more
    return url_for(endpoint, kind=setup.game, **parameters)


def public_roots() -> list[str]:
    """Where other devices can reach this site, the likeliest first. Empty if they cannot."""
    if settings().public_url:
        return [settings().public_url]
    host, port = settings().listening or (request.environ["SERVER_NAME"], int(request.environ["SERVER_PORT"]))
    roots = [root + request.script_root for root in reachable_urls(host, port)]
    # A name that the browser reached us by, through a proxy or not, is known to work.
    visited = request.root_url.rstrip("/")
    return roots if is_loopback(urlsplit(visited).hostname or "localhost") else list(dict.fromkeys([visited, *roots]))


def public_url(endpoint: str, root: str = "", **parameters: Any) -> str:
    """A link for another device."""
    root = root or next(iter(public_roots()), request.root_url.rstrip("/"))
    return root + url_for(endpoint, **parameters).removeprefix(request.script_root)


def ago(moment: float) -> str:
    """Needs no time zone."""
    seconds = time.time() - moment
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{scale.plural(int(seconds // length), unit)} ago"
    return "just now"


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
