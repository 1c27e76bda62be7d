"""`solve` and `advise`."""

import json
from dataclasses import replace

import click

import engine
from engine.assembly import AnyGame
from engine.coaching import coach
from engine.core.fields import Field, read_fields
from engine.core.messages import say
from engine.core.scale import TIE
from engine.core.solver import Patience
from server.cli.options import OPPONENTS, SEAT, flags, option, per_game, read_setup
from server.web.languages import shown

TIME_LIMIT = Field("time_limit", say("The time limit in seconds"), 0, 86_400)
_TIME_LIMIT_FLAG = option("time-limit", "SECONDS", say("How long a search may take. Default: 60."))


def _solve(kind: type[AnyGame], typed: dict[str, str], as_json: bool) -> None:
    game = kind.from_rules(read_fields(kind.solvable_fields(), typed))
    seconds = read_fields([TIME_LIMIT], typed).get(TIME_LIMIT.name, Patience.seconds)
    found = engine.solve(game, seconds=seconds, report=lambda progress: click.echo(shown(progress), err=True))
    if as_json:
        answer = {"strategy": found.strategy, "values": found.values, "gap": found.gap}
        click.echo(json.dumps({"game": game.key, "rules": game.rules} | answer))
    else:
        click.echo(found.as_text(shown))
    if not found.certified:
        uncertain = say(
            "Could not certify an equilibrium: the gap reached is {gap:.3g}, and {needed:g} is needed. "
            "Allow longer with --time-limit SECONDS.",
            gap=found.gap,
            needed=TIE,
        )
        raise click.ClickException(shown(uncertain))


def _advise(kind: type[AnyGame], typed: dict[str, str], as_json: bool) -> None:
    setup = read_setup(kind, typed)
    game = kind.read(typed)
    position = game.read_position(typed)
    advice = engine.advise(game, against=setup.opponents, seat=setup.seat + 1, **position)
    if as_json:
        counts = {name: counted.by_action for name, counted in advice.counts.items()}
        click.echo(json.dumps({"values": advice.values, "best": advice.best, **counts}))
        return
    click.echo(advice.as_text(shown))
    if aside := coach.advise(setup, game.view_at(position, setup.seat)).aside:
        click.echo(shown(aside))


def _position_flags(kind: type[AnyGame]) -> list[click.Option]:
    standard = kind.from_rules({}).position_fields()
    return flags(replace(field, label=say("{label}, under standard rules", label=field.label)) for field in standard)


solve = per_game(
    "solve",
    _solve,
    lambda kind: [*flags(kind.solvable_fields()), _TIME_LIMIT_FLAG],
    say("Print a game's equilibrium, its worth and its gap."),
)
advise = per_game(
    "advise",
    _advise,
    lambda kind: [*flags(kind.rule_fields), OPPONENTS, SEAT, *_position_flags(kind)],
    say("Print the worth of every action in a position, and the best."),
)
