"""A lab page's address. It holds the page's own state, and carries along what was prepared on the other tabs.

The strategies belong to the whole lab. Another tab's state waits under that tab's name: `simulate.seed=4`.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from flask import request

from engine.core.rule_change import refit_strategy, replaced
from engine.core.setup import Setup
from server.web.links import setup_url
from server.web.pages import WAS, earlier_setup, note_adjustment, with_query

_STRATEGY = re.compile(r"seat\d")
_WAITING = re.compile(r"[a-z-]+\.[a-z_-]+")


@dataclass(frozen=True)
class Address:
    """A view and all its state, from which its links are made. If `all_chosen`, none of it is a mere default."""

    setup: Setup
    state: Mapping[str, Any]
    all_chosen: bool = field(default=False, kw_only=True)

    @cached_property
    def carried(self) -> dict[str, str]:
        """What only passes through this view."""
        waiting = {name: text for name, text in request.args.items() if _WAITING.fullmatch(name)}
        if WAS in request.args:  # Each tab adjusts its own state when it is next opened.
            waiting = {f"{name.partition('.')[0]}.{WAS}": request.args[WAS] for name in waiting} | waiting
        passing = requested_strategies(self.setup) | waiting
        return {name: text for name, text in passing.items() if name not in self.state}

    @property
    def kept(self) -> dict[str, Any]:
        """What goes along to other rules or another tab. A control that nobody has set starts afresh there."""
        chosen = {
            name: value
            for name, value in self.state.items()
            if (self.all_chosen or name in request.args or _STRATEGY.fullmatch(name)) and value != ""
        }
        return chosen | self.carried

    def parameters(self, **changes: Any) -> dict[str, Any]:
        return {name: value for name, value in {**self.state, **self.carried, **changes}.items() if value != ""}

    def url(self, **changes: Any) -> str:
        own = {name: value for name, value in (request.view_args or {}).items() if name != "kind"}
        return with_query(setup_url(request.endpoint or "", self.setup, **own), self.parameters(**changes))

    def tab_url(self, endpoint: str, **place: str) -> str:
        """A link to another view, as it was left."""
        here = _tab_name(request.path)
        there = _tab_name(setup_url(endpoint, self.setup, **place))
        labelled = {
            f"{here}.{name}" if name in self.state and not _STRATEGY.fullmatch(name) else name: value
            for name, value in self.kept.items()
        }
        arriving = {name.removeprefix(f"{there}."): value for name, value in labelled.items()}
        return with_query(setup_url(endpoint, self.setup, **place), arriving)


def requested_strategies(setup: Setup) -> dict[str, str]:
    """The strategies in the address, adjusted if the rules have just changed."""
    return refitted(setup, {name: text for name, text in request.args.items() if _STRATEGY.fullmatch(name) and text})


def refitted(setup: Setup, named: dict[str, str]) -> dict[str, str]:
    """These strategies, by their parameters, adjusted if the rules have just changed."""
    if not (before := earlier_setup(type(setup.game))):
        return named
    fitted = {name: refit_strategy(text, before.game, setup.game) for name, text in named.items()}
    for name in named:
        if fitted[name] != named[name]:
            note_adjustment(replaced(named[name], fitted[name]))
    return fitted


def _tab_name(url: str) -> str:
    return url.partition("?")[0].rpartition("/")[2]
