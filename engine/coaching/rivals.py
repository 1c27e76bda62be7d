"""A rival's move, judged from what that rival could see, against the table that really sat there."""

from dataclasses import dataclass
from typing import Any

from ..core.positions import Position
from ..core.rules import Action
from ..core.setup import Setup
from ..core.solver import AnySolver
from ..core.strategies import EQUILIBRIUM, Lineup
from .coach import Grade, best_actions, grade
from .rounds import Round


@dataclass(frozen=True)
class RivalMove:
    """`chance` is how often the rival's strategy makes this move there. It is None for a person's move."""

    seat: int
    position: Position
    action: Action
    best: tuple[Action, ...]
    cost: float
    grade: Grade
    why: str
    chance: float | None


def moves_to_explain(played: Round, seat: int, step: int) -> list[int]:
    """Which of the round's moves are the rivals' that go with that seat's move at `step`.

    Where nothing is hidden they are those since its last move and before its next. Otherwise they are all of them, and
    none until the round is over.
    """
    theirs = [index for index, move in enumerate(played.moves) if move.seat != seat]
    if not played.game.nothing_hidden:
        return theirs if played.over else []
    own = [-1, *(index for index, move in enumerate(played.moves) if move.seat == seat), len(played.moves)]
    return [index for index in theirs if own[step] < index < own[step + 2]]


def real_table(played: Round) -> Lineup:
    """How each seat plays. Nobody knows a person's strategy, so they are taken to play the equilibrium."""
    computers = played.computers or played.setup.opponents
    return tuple(EQUILIBRIUM if seat in played.people else computers for seat in range(played.game.seats))


def explain_moves(played: Round, indexes: list[int]) -> list[RivalMove]:
    """Those moves of the round."""
    game = played.game
    states = list(played.states())
    lineup = real_table(played)
    explained = []
    for index in indexes:
        move = played.moves[index]
        view = game.view(states[index], move.seat)
        strategy = played.computers or played.setup.opponents
        chance = None if move.verdict else game.choose(strategy, view).get(move.action, 0.0)
        explained.append(_judged(game, lineup, move.seat, view, move.action, chance))
    return explained


def in_your_place(setup: Setup, position: Position) -> RivalMove:
    """For a position that comes from no round: what the next rival most often does when it faces the same one."""
    game = setup.game
    seat = (setup.seat + 1) % game.seats
    view = game.view_at(position, seat)
    chances = game.choose(setup.opponents, view)
    action = max(chances, key=chances.__getitem__)
    lineup = tuple(EQUILIBRIUM if other == setup.seat else setup.opponents for other in range(game.seats))
    return _judged(game, lineup, seat, view, action, chances[action])


def _judged(game: AnySolver, lineup: Lineup, seat: int, view: Any, action: Action, chance: float | None) -> RivalMove:
    analysis = game.analyse(lineup, seat)
    values = analysis.values(view)
    best = best_actions(values, game.scale)
    cost = 0.0 if action in best else max(values.values()) - values[action]
    graded = Grade.FORCED if len(best) == len(values) else grade(cost / game.scale.span)
    return RivalMove(seat, game.position(view), action, best, cost, graded, analysis.explain(view, action), chance)
