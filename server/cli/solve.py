"""`solve` and `advise`."""

import json
from dataclasses import replace

import click

from engine.assembly import AnyGame
from engine.coaching import coach
from engine.core.fields import Field, read_fields
from engine.core.scale import TIE
from engine.core.setup import Setup
from engine.core.solver import Patience
from server.cli.options import OPPONENTS, SEAT, flags, per_game, table

TIME_LIMIT = Field("time_limit", "The time limit in seconds", 0, 86_400)
_TIME_LIMIT_FLAG = click.Option(["--time-limit"], metavar="SECONDS", help="How long a search may take. Default: 60.")


def _solve(kind: type[AnyGame], typed: dict[str, str], as_json: bool) -> None:
    """Print a game's equilibrium, its worth and its gap."""
    game = kind.from_rules(read_fields(kind.solvable_fields(), typed))
    seconds = read_fields([TIME_LIMIT], typed).get(TIME_LIMIT.name, Patience.seconds)
    solution = game.solve(Patience(seconds, lambda progress: click.echo(progress, err=True)))
    if as_json:
        answer = {"strategy": solution.strategy, "values": solution.values, "gap": solution.gap}
        click.echo(json.dumps({"game": game.key, "rules": game.rules} | answer))
    else:
        worths = ", ".join(game.scale.show(value, game.scale.digits + 2) for value in solution.values)
        click.echo(f"{game.title}: {', '.join(f'{name} {value}' for name, value in game.rules.items())}\n")
        click.echo(table(solution.columns, solution.rows))
        exactly = f" (exactly {solution.exact})" if solution.exact else ""
        click.echo(f"\nWorth at the start{', by seat' if len(solution.values) > 1 else ''}: {worths}{exactly}")
        click.echo(f"Gap: {solution.gap:.2g} (the most that one player can gain by changing strategy alone)")
    if not solution.gap <= TIE:
        raise click.ClickException(
            f"Could not certify an equilibrium: the gap reached is {solution.gap:.3g}, and {TIE:g} is needed. "
            "Allow longer with --time-limit SECONDS."
        )


def _advise(kind: type[AnyGame], typed: dict[str, str], as_json: bool) -> None:
    """Print the worth of every action in a position, and the best."""
    setup = Setup.read(kind, typed)
    game, position = setup.game, setup.game.read_position(typed)
    view = game.view_at(position, setup.seat)
    values, advice = setup.analysis.values(view), coach.advise(setup, view)
    if as_json:
        click.echo(json.dumps({"values": values, "best": advice.best}))
        return
    runner_up = max((worth for action, worth in values.items() if action not in advice.best), default=advice.worth)
    digits = game.scale.digits_apart(runner_up, advice.worth, game.scale.digits + 1)
    rows = [
        (action, game.scale.show(worth, digits), coach.grade(share))
        for (action, worth), share in zip(values.items(), coach.cost_shares(values, game.scale).values(), strict=True)
    ]
    click.echo(table(("Action", "Worth", "Grade"), rows))
    click.echo(f"\nBest with {game.name_position(position)}: {game.name_actions(advice.best)}.")
    click.echo(f"{advice.why} {advice.aside}".rstrip())


def _position_flags(kind: type[AnyGame]) -> list[click.Option]:
    standard = kind.from_rules({}).position_fields()
    return flags(replace(field, label=f"{field.label}, under standard rules") for field in standard)


solve = per_game("solve", _solve, lambda kind: [*flags(kind.solvable_fields()), _TIME_LIMIT_FLAG])
advise = per_game("advise", _advise, lambda kind: [*flags(kind.rule_fields), OPPONENTS, SEAT, *_position_flags(kind)])
