"""Which requests are known to be quick. They have a lane of their own, so no simulation or download holds them up."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar
from urllib.parse import urlsplit

from flask import Flask
from werkzeug.exceptions import HTTPException

View = TypeVar("View", bound=Callable[..., Any])
_QUICK: set[str] = set()


def quick(view: View) -> View:
    """Goes under the route of a view that takes a few milliseconds, whatever it is asked, and streams nothing."""
    _QUICK.add(_name_of(view))
    return view


def quick_paths(app: Flask) -> Callable[[str, str], bool]:
    """Tells from a method and a path whether they lead to such a view."""
    routes = app.url_map.bind("")
    sub_path = urlsplit(app.extensions["settings"].public_url).path

    @lru_cache(maxsize=256)
    def is_quick(method: str, path: str) -> bool:
        try:
            endpoint, _ = routes.match(path.removeprefix(sub_path), method)
        except HTTPException:
            return False
        return _name_of(app.view_functions[endpoint]) in _QUICK

    return is_quick


def _name_of(view: Callable[..., Any]) -> str:
    return f"{view.__module__}.{view.__qualname__}"
