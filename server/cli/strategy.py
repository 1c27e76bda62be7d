"""`leaks` and `text-form`: the commands about one strategy."""

import json

import click

import engine
from engine.assembly import AnyGame
from engine.core.fields import read_fields
from engine.core.messages import say
from engine.core.setup import seat_field
from server.cli.options import OPPONENTS, SEAT, flags, option, per_game
from server.cli.own_strategy import printing_aside, read_play
from server.web.languages import shown

_STRATEGY = option("strategy", "STRATEGY", say("A name, or FILE.py:FUNCTION. Default: equilibrium."))


def _leaks(kind: type[AnyGame], typed: dict[str, str], as_json: bool) -> None:
    game = kind.read(typed)
    seat = read_fields([seat_field(game)], typed)
    with printing_aside():
        found = engine.leaks(game, read_play("strategy", typed), read_play("opponents", typed), **seat)
    if as_json:
        leaks = [{"position": leak.position, "better": leak.better_action, "cost": leak.cost} for leak in found]
        click.echo(json.dumps({"worth": found.worth, "best": found.best, "leaks": leaks}))
    else:
        click.echo(found.as_text(shown))


def _text_form(kind: type[AnyGame], typed: dict[str, str], as_json: bool) -> None:
    game = kind.read(typed)
    with printing_aside():
        text = engine.text_form(game, read_play("strategy", typed))
    click.echo(json.dumps({"game": game.key, "rules": game.rules, "strategy": text}) if as_json else text)


leaks = per_game(
    "leaks",
    _leaks,
    lambda kind: [*flags(kind.rule_fields), OPPONENTS, SEAT, _STRATEGY],
    say("Print a strategy's exact worth, and where it loses most."),
)
text_form = per_game(
    "text-form",
    _text_form,
    lambda kind: [*flags(kind.rule_fields), _STRATEGY],
    say("Print a strategy as one line of text, to paste into the lab or a class tournament."),
)
