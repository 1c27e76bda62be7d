"""Jinja, set up for speed: every move renders a table."""

from collections.abc import Callable, Hashable, MutableMapping
from functools import lru_cache
from typing import Any

from flask import request
from flask.templating import Environment


class QuickEnvironment(Environment):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        remembered = lru_cache(maxsize=1024)(_render)
        self.filters["once"] = lambda macro, *arguments: remembered(macro, request.script_root, *arguments)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict, as Jinja's own chained one is walked at every import. Set all globals before rendering."""
        return {**self.globals, **(d or {})}


def _render(macro: Callable[..., str], _script_root: str, *arguments: Hashable) -> str:
    """`macro | once(arguments)` is for a macro whose output depends on its arguments alone, so holds no CSRF token."""
    return macro(*arguments)
