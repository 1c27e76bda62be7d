"""What the analysis board shows: a position, a choice in it, and the worth of the choices."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.coaching import coach
from engine.coaching.coach import Grade
from engine.core.deal import SeededDeal
from engine.core.positions import Position
from engine.core.rules import Action
from engine.core.setup import Setup

CHOICES_LISTED = 5


class Worth(NamedTuple):
    choice: str
    figure: str
    grade: Grade
    chosen: bool


@dataclass(frozen=True)
class Board:
    """Where there is nothing to decide, `choice` is empty. `worths` has the best few choices, and that one."""

    view: Any
    choice: Action = ""
    worths: Sequence[Worth] = ()


def opening_position(setup: Setup) -> Position:
    """Where the board starts if it is given no position."""
    game = setup.game
    return game.position(game.view(game.start(SeededDeal("board")), setup.seat))


def board_at(setup: Setup, position: Position, wanted: str) -> Board:
    """A choice that the position does not allow, as when the pot has shrunk below the bet, gives way to the best."""
    game = setup.game
    view = game.view_at(position, setup.seat)
    if not game.actions(view):
        return Board(view)
    values = setup.analysis.values(view)
    shares = coach.cost_shares(values, game.scale)
    ranked = sorted(values, key=shares.__getitem__)
    choice = wanted if wanted in values else ranked[0]
    listed = list(dict.fromkeys([*ranked[:CHOICES_LISTED], choice]))
    digits = game.scale.digits_for([values[action] for action in listed])
    worths = [
        Worth(
            game.name_actions([action]),
            game.scale.show(values[action], digits),
            coach.grade(shares[action]),
            chosen=action == choice,
        )
        for action in listed
    ]
    return Board(view, choice, worths)
