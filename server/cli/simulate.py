"""`simulate`."""

import json

import click

from engine.analysis.measurable import Measurable
from engine.analysis.simulation import ROUNDS, SEED, simulate
from engine.assembly import AnyGame
from engine.core.fields import InputError, read_fields
from engine.core.setup import Setup
from server.cli.options import OPPONENTS, SEAT, flags, per_game, table

USUAL_ROUNDS = 100_000
_STRATEGY = click.Option(["--strategy"], metavar="NAME", help="How your seat plays. Default: as the opponents do.")


def _simulate(kind: type[AnyGame], typed: dict[str, str], as_json: bool) -> None:
    """Play many seeded rounds, and compare the averages with the exact worths."""
    setup, given = Setup.read(kind, typed), read_fields([ROUNDS, SEED], typed)
    game, seed = setup.game, given.get("seed", 0)
    try:
        own = game.character(typed.get("strategy", "").strip().lower() or setup.opponents).key
    except InputError as error:
        raise InputError("strategy", error.message.replace("Opponents", "The strategy", 1)) from error
    lineup = tuple(own if seat == setup.seat else setup.opponents for seat in range(game.seats))
    run = simulate(setup.game_as(Measurable), lineup, given.get("rounds", USUAL_ROUNDS), seed)
    if run.rounds < run.asked:
        click.echo(f"These rounds are long, so the limit on work allows {run.rounds:,} of {run.asked:,}.", err=True)
    if as_json:
        asked = {"game": game.key, "rules": game.rules, "strategies": lineup, "seed": seed, "rounds": run.rounds}
        click.echo(json.dumps(asked | {"means": run.means, "margins": run.margins, "exact": run.exact}))
        return
    rows = [
        (str(seat), strategy, *(game.scale.show(figure, game.scale.digits + 2) for figure in figures))
        for seat, (strategy, *figures) in enumerate(zip(lineup, run.means, run.margins, run.exact, strict=True), 1)
    ]
    click.echo(f"{game.title}: {run.rounds:,} rounds, seed {seed}\n")
    click.echo(table(("Seat", "Strategy", "Average", "± (95%)", "Exact"), rows))


command = per_game(
    "simulate", _simulate, lambda kind: [*flags([*kind.rule_fields, ROUNDS, SEED]), OPPONENTS, SEAT, _STRATEGY]
)
