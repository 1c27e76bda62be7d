"""Compiles the activities' templates while a class is joining, so that its first Start does not wait for them."""

import threading
from functools import cache

from flask import current_app
from jinja2 import Environment

from engine.games import GAMES
from server.web.watching import behind_front

_NEEDED = ("play/table.html", "class/activities/", *(f"{game}/stage.html" for game in GAMES), "parts/")


def warm_up() -> None:
    if behind_front():
        _begin(current_app.jinja_env)


@cache
def _begin(templates: Environment) -> None:
    def compile_all() -> None:
        for name in templates.list_templates():
            if name.startswith(_NEEDED):
                templates.get_template(name)

    threading.Thread(target=compile_all, daemon=True).start()
