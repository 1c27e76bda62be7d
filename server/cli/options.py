"""What the game commands share: a subcommand for each game, with its rules as flags."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import click

from engine.assembly import AnyGame
from engine.core.fields import Field, InputError
from engine.core.messages import say
from engine.core.setup import Setup
from engine.games import GAMES
from engine.library.seating import address
from server.cli.own_strategy import printing_aside, read_play
from server.web.languages import shown

GameCommand = Callable[[type[AnyGame], dict[str, str], bool], None]
"""Takes the game, the flags that were given as typed, and whether JSON is wanted."""


def option(name: str, metavar: str, explanation: str) -> click.Option:
    return click.Option([f"--{name}"], metavar=metavar, help=shown(explanation))


OPPONENTS = option(
    "opponents", "STRATEGY", say("Who sits in the other seats: a name, or FILE.py:FUNCTION. Default: equilibrium.")
)
SEAT = option("seat", "N", say("Your seat, from 1."))
_JSON = click.Option(["--json"], is_flag=True, help=shown(say("Print JSON.")))


def flags(fields: Iterable[Field]) -> list[click.Option]:
    return [
        option(field.name, "VALUE", say("{label}: {allowed}.", label=field.label, allowed=field.allowed))
        for field in fields
    ]


def per_game(
    name: str, run: GameCommand, options: Callable[[type[AnyGame]], Sequence[click.Option]], purpose: str = ""
) -> click.Group:
    group = click.Group(name, help=shown(purpose), subcommand_metavar="GAME [OPTIONS]")
    for key, kind in GAMES.items():
        params: list[click.Parameter] = [*options(kind), _JSON]
        command = click.Command(key, callback=partial(_run, run, kind), params=params, help=shown(kind.tagline))
        group.add_command(command)
    return group


def read_setup(kind: type[AnyGame], typed: Mapping[str, str]) -> Setup:
    """As `Setup.read`, but the opponents may be a function in a file."""
    setup = Setup.read(kind, {**typed, "opponents": ""})
    with printing_aside():
        return replace(setup, opponents=address(kind.read(typed), read_play("opponents", typed), "opponents"))


def _run(run: GameCommand, kind: type[AnyGame], json: bool, **given: Any) -> None:
    try:
        run(kind, {name: text for name, text in given.items() if text is not None}, json)
    except InputError as error:
        raise click.UsageError(f"--{error.field.replace('_', '-')}: {shown(error.message)}") from error
