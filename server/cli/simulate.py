"""`simulate`."""

import json

import click

import engine
from engine.analysis.simulation import ROUNDS, SEED
from engine.assembly import AnyGame
from engine.core.fields import read_fields
from engine.core.messages import say
from engine.core.setup import seat_field
from server.cli.options import OPPONENTS, SEAT, flags, option, per_game
from server.cli.own_strategy import printing_aside, read_play
from server.web.languages import shown

_STRATEGY = option(
    "strategy", "STRATEGY", say("How your seat plays: a name, or FILE.py:FUNCTION. Default: as the opponents do.")
)


def _simulate(kind: type[AnyGame], typed: dict[str, str], as_json: bool) -> None:
    game = kind.read(typed)
    given = read_fields([seat_field(game), ROUNDS, SEED], typed)
    with printing_aside():
        opponents = read_play("opponents", typed)
        run = engine.simulate(game, read_play("strategy", typed, default=opponents), opponents, **given)
    if not as_json:
        click.echo(run.as_text(shown))
        return
    if run.shortfall:
        click.echo(shown(run.shortfall), err=True)
    asked = {"game": game.key, "rules": game.rules, "strategies": run.strategies, "seed": run.seed}
    found = {"rounds": run.rounds, "means": run.means, "margins": run.margins, "exact": run.exact}
    click.echo(json.dumps(asked | found))


command = per_game(
    "simulate",
    _simulate,
    lambda kind: [*flags([*kind.rule_fields, ROUNDS, SEED]), OPPONENTS, SEAT, _STRATEGY],
    say("Play many seeded rounds, and compare the averages with the exact worths."),
)
