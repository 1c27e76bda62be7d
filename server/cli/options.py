"""What the game commands share: a subcommand for each game, with its rules as flags."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import click

from engine.assembly import AnyGame
from engine.core.fields import Field, InputError
from engine.games import GAMES

GameCommand = Callable[[type[AnyGame], dict[str, str], bool], None]
"""Takes the game, the flags that were given as typed, and whether JSON is wanted."""

OPPONENTS = click.Option(["--opponents"], metavar="NAME", help="Who sits in the other seats. Default: equilibrium.")
SEAT = click.Option(["--seat"], metavar="N", help="Your seat, from 1.")


def flags(fields: Iterable[Field]) -> list[click.Option]:
    return [
        click.Option([f"--{field.name}"], metavar="VALUE", help=f"{field.label}: {field.allowed}.") for field in fields
    ]


def per_game(name: str, run: GameCommand, options: Callable[[type[AnyGame]], Sequence[click.Option]]) -> click.Group:
    group = click.Group(name, help=run.__doc__, subcommand_metavar="GAME [OPTIONS]")
    for key, kind in GAMES.items():
        params: list[click.Parameter] = [*options(kind), click.Option(["--json"], is_flag=True, help="Print JSON.")]
        group.add_command(click.Command(key, callback=partial(_run, run, kind), params=params, help=kind.tagline))
    return group


def table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [columns, *rows]
    widths = [max(len(line[index]) for line in lines) for index in range(len(columns))]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def _run(run: GameCommand, kind: type[AnyGame], json: bool, **given: Any) -> None:
    try:
        run(kind, {name: text for name, text in given.items() if text is not None}, json)
    except InputError as error:
        raise click.UsageError(f"--{error.field.replace('_', '-')}: {error.message}") from error
