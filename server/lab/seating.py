"""Who plays what in the lab. The address names a strategy for each chair: `seat1=cutoff-0.7`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from engine.core.fields import InputError
from engine.core.messages import say, sentences
from engine.core.setup import Setup
from engine.core.solver import AnySolver
from engine.core.strategies import EQUILIBRIUM, Lineup
from engine.teaching.protocol import Teaching


@dataclass(frozen=True)
class Chair:
    """One strategy to choose. Where seats are alike, the second chair stands for all the rivals."""

    parameter: str
    name: str
    strategy: str
    error: InputError | None = None

    @property
    def prefix(self) -> str:
        return f"{self.parameter}-"


@dataclass(frozen=True)
class Seating:
    """`seat` is the one under study."""

    chairs: tuple[Chair, ...]
    lineup: Lineup
    seat: int

    @staticmethod
    def read(setup: Setup, typed: Mapping[str, str], own: str) -> "Seating":
        """Chairs that the address leaves out play `own` in the studied seat, and the setup's opponents elsewhere."""
        game = setup.game
        seat = setup.seat if game.seat_names else 0
        chairs = tuple(
            filled(Chair(f"seat{index + 1}", name, own if index == seat else setup.opponents), game, typed)
            for index, name in enumerate(_chair_names(game))
        )
        lineup = tuple(chairs[min(index, len(chairs) - 1)].strategy for index in range(game.seats))
        return Seating(chairs, lineup, seat)

    @property
    def studied(self) -> Chair:
        return self.chairs[self.seat]

    @property
    def parameters(self) -> dict[str, str]:
        return {chair.parameter: chair.strategy for chair in self.chairs}

    @property
    def error(self) -> InputError | None:
        return next((chair.error for chair in self.chairs if chair.error), None)


def only_as_text(game: AnySolver, strategy: str) -> bool:
    """Whether a form's controls cannot show this strategy, as with a pasted table."""
    return strategy not in game.roster() and _as_in_controls(game, strategy) != strategy


def presets(setup: Setup) -> dict[str, str]:
    """A button for each strategy of the roster, unless the controls already offer a list."""
    game = setup.game
    if any(field.choices for field in game.strategy_fields()):
        return {}
    labels = {EQUILIBRIUM: say("Equilibrium") if game.contested else say("The solution")}
    own_labels = setup.game_as(Teaching).lab().preset_labels()
    return {name: own_labels.get(name) or labels.get(name) or game.character(name).name for name in game.roster()}


def _as_in_controls(game: AnySolver, strategy: str) -> str:
    return game.character(game.strategy_from(game.strategy_values(strategy))).key


def _chair_names(game: AnySolver) -> tuple[str, ...]:
    if game.seat_names:
        return game.seat_names[: game.seats]
    return (
        (say("You"), say("Your rival") if game.seats == 2 else say("Each rival")) if game.contested else (say("You"),)
    )


def filled(chair: Chair, game: AnySolver, typed: Mapping[str, str]) -> Chair:
    """A preset button or pasted text wins over the controls. Controls left alone keep the exact strategy."""
    preset = typed.get(f"{chair.prefix}preset")
    try:
        named = game.character((preset or typed.get(chair.parameter) or chair.strategy).strip().lower()).key
    except InputError as error:
        unknown = say("The address gives seat {seat} an unknown strategy.", seat=chair.parameter.removeprefix("seat"))
        raise InputError(chair.parameter, sentences(unknown, error.message)) from error
    pasted = typed.get(f"{chair.prefix}text", "").strip()
    if preset or not (pasted or any(chair.prefix + field.name in typed for field in game.strategy_fields())):
        return replace(chair, strategy=named)
    try:
        described = game.read_strategy(typed, chair.prefix)
    except InputError as error:
        return replace(chair, strategy=named, error=error)
    untouched = not pasted and described == _as_in_controls(game, named)
    return replace(chair, strategy=named if untouched else described)
