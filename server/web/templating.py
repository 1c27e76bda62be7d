"""Jinja, and the names that every template may use."""

import time
from functools import cache

from flask import Flask
from jinja2 import StrictUndefined

from engine.core import figures, scale
from engine.core.language import CURRENCIES
from engine.core.messages import listed, say, say_as, say_count, sentences
from engine.core.setup import seat_field
from engine.games import GAMES
from server.charts.svg import draw
from server.charts.table import tabulate
from server.runtime.about import COMMAND
from server.web.cast import cast_of
from server.web.glossary import explained, explained_once
from server.web.language_choice import language_switch, offered_languages
from server.web.languages import as_typed, language, shown_as_html
from server.web.links import on_local_network, public_roots, setup_url
from server.web.pages import adjustments, leaving, with_query
from server.web.qr import qr_code
from server.web.quick_jinja import QuickEnvironment
from server.web.stencils import once


def prepare_templates(app: Flask) -> None:
    app.jinja_environment = QuickEnvironment
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.finalize = shown_as_html
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters["once"] = once
    app.jinja_env.filters["explained"] = explained
    app.jinja_env.filters["explained_once"] = explained_once
    macros = cache(lambda name: app.jinja_env.get_template(name).module)
    app.jinja_env.globals.update(
        games=GAMES,
        launch_command=COMMAND,
        setup_url=setup_url,
        public_roots=public_roots,
        on_local_network=on_local_network,
        qr_code=qr_code,
        with_query=with_query,
        leaving=leaving,
        adjustments=adjustments,
        ago=ago,
        seat_field=seat_field,
        draw_chart=lambda chart: draw(chart, language=language()),
        tabulate=tabulate,
        game_macros=lambda game, name: macros(f"{game.key}/{name}.html"),
        game_has=cache(lambda key, name: f"{key}/{name}.html" in app.jinja_env.list_templates()),
        activity_macros=lambda runner: macros(f"class/activities/{runner.template}.html"),
        cast_of=cast_of,
        say=say,
        say_as=say_as,
        say_count=say_count,
        sentences=sentences,
        listed=listed,
        number=figures.number,
        money=figures.money,
        percent=figures.percent,
        language=language,
        language_switch=language_switch,
        offered_languages=offered_languages,
        currencies=CURRENCIES,
        as_typed=as_typed,
        digits_apart=scale.digits_apart,
    )


def ago(moment: float) -> str:
    """How long it is since that Unix time, which needs no time zone."""
    minutes = int((time.time() - moment) // 60)
    hours = minutes // 60
    if hours >= 24:
        return say_count("{count} day ago", "{count} days ago", hours // 24)
    if hours >= 1:
        return say_count("{count} hour ago", "{count} hours ago", hours)
    if minutes >= 1:
        return say_count("{count} minute ago", "{count} minutes ago", minutes)
    return say("just now")
