"""From what a caller passes to what the engine takes: a game, a seat, and a strategy's name for each seat."""

import reprlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..analysis.mix import is_mix
from ..assembly import AnyGame, Game
from ..core.fields import Field, FieldKind, InputError
from ..core.messages import say, say_count
from ..core.setup import seat_field
from ..core.strategies import EQUILIBRIUM, Lineup, Strategy, UnknownStrategyError
from ..games import GAMES
from .functions import Chooser, Function, StrategyError, name_of
from .results import Equilibrium, Reply
from .values import read_values

Play = str | Function | Equilibrium
"""A way to play: a strategy's name or text form, a function, or what `solve` returned."""
Opponents = Play | Sequence[Play]
"""One way to play for all the other seats, or one for each, in the order of their seats."""

LONGEST_LABEL = 32


def game(key: str, /, **rules: Any) -> AnyGame:
    """The game with that key, under the standard rules but for those given. Raises ValueError for bad ones."""
    kind = GAMES[Field("game", say("The game"), kind=FieldKind.CHOICE, choices=tuple(GAMES)).read(str(key))]
    as_printed = {attribute: name for name, attribute in kind.rule_attributes.items()}
    named = {as_printed.get(name, name): value for name, value in rules.items()}
    return kind.from_rules(read_values(kind.valid_fields(), named))


def as_game(given: AnyGame | str) -> AnyGame:
    return given if isinstance(given, Game) else game(given)


def address(game: AnyGame, play: Play, role: str = "strategy") -> str:
    """The name by which the engine knows a way to play. `role` is the input that an error blames."""
    if isinstance(play, Strategy | Reply):
        play = play.name
    if isinstance(play, Equilibrium):
        if play.game != game or not play.certified:
            raise InputError(role, say("That is not a certified equilibrium of these rules."))
        return EQUILIBRIUM
    if isinstance(play, str) and is_mix(play):
        raise InputError(role, say("A mix can only enter a tournament. To mix here, have a function return chances."))
    try:
        if isinstance(play, str):
            return game.character("".join(play.split()).lower()).key
        if callable(play):
            return game.tabulate(Chooser(game, play))
    except StrategyError as error:
        error.field = role
        raise
    except InputError as error:
        if role == "strategy" and isinstance(error, UnknownStrategyError):
            raise error.as_own(role) from None
        raise InputError(role, error.message) from None
    raise InputError(role, say("A strategy must be a name or a function, not {given}.", given=reprlib.repr(play)))


def label(play: Play) -> str:
    """What a table calls a way to play."""
    if isinstance(play, Equilibrium):
        return EQUILIBRIUM
    name = play.name if isinstance(play, Strategy | Reply) else play if isinstance(play, str) else name_of(play)
    return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…"


@dataclass(frozen=True)
class Seating:
    """Who plays in each seat, by name and by label. `seat` is the caller's, and counts from 0."""

    game: AnyGame
    lineup: Lineup
    labels: tuple[str, ...]
    seat: int


def seat_players(game: AnyGame | str, strategy: Play, against: Opponents, seat: int) -> Seating:
    """`seat` counts from 1. A function is turned into a table once, however many seats it fills."""
    game = as_game(game)
    own = seat_field(game).read(str(seat)) - 1
    plays = _opponents(against, game.seats - 1)
    plays.insert(own, strategy)
    names: dict[int, str] = {}
    for index, play in sorted(enumerate(plays), key=lambda seated: seated[0] == own):
        if id(play) not in names:
            names[id(play)] = address(game, play, "strategy" if index == own else "opponents")
    return Seating(game, tuple(names[id(play)] for play in plays), tuple(map(label, plays)), own)


def _opponents(against: Opponents, count: int) -> list[Play]:
    if isinstance(against, str) or not isinstance(against, Sequence):
        return [against] * count
    if len(against) != count:
        raise InputError(
            "opponents",
            say_count(
                "There is {count} other seat, so give one opponent, not {given}.",
                "There are {count} other seats, so give one opponent for all or a list of {count}, not of {given}.",
                count,
                given=len(against),
            ),
        )
    return list(against)
