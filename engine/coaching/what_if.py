"""How another choice would have gone on the same deal, with perfect play after it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from ..core.deal import SeededDeal
from ..core.positions import Position
from ..core.rules import Action
from ..core.setup import Setup
from .coach import best_actions
from .rounds import Round, computer_action


class Turn(NamedTuple):
    seat: int
    position: Position
    action: Action


@dataclass(frozen=True)
class Line:
    """The turns from a choice to the end of its round, the state there, and what the chooser gets."""

    turns: tuple[Turn, ...]
    end: Any
    payoff: float


def other_choice(setup: Setup, view: Any, chosen: Action) -> Action | None:
    """The best action apart from `chosen`, or None if there was no other."""
    values = setup.analysis.values(view)
    return max((action for action in values if action != chosen), key=values.__getitem__, default=None)


def average(setup: Setup, view: Any, action: Action) -> float:
    """What `action` pays over all deals, counting what is already settled, as the payoff of a round does."""
    return setup.analysis.values(view)[action] + setup.analysis.settled(view)


def on_same_deal(played: Round, seat: int, step: int, action: Action) -> Line:
    """A finished round again, with `action` as that seat's move at `step`.

    A rival who meets the position that they really met does what they really did. Anywhere else the computer plays.
    """
    if not played.over:
        raise ValueError("The deal is secret until the round is over.")
    states = list(played.states())
    turns = [
        Turn(move.seat, played.game.position(played.game.view(state, move.seat)), move.action)
        for state, move in zip(states, played.moves, strict=False)
    ]
    fork = played.move_index(seat, step)
    seats = range(played.game.seats)
    replay = _Replay(
        played.setup_for(seat),
        SeededDeal(played.seed),
        played.computers or played.setup.opponents,
        really={mover: [turn for turn in turns if turn.seat == mover] for mover in seats},
    )
    steps = [sum(turn.seat == mover for turn in turns[:fork]) for mover in seats]
    return replay.line(states[fork], steps, action)


def on_sample_deal(setup: Setup, position: Position, seed: str, action: Action) -> Line:
    """For a position that comes from no round: `action` on the deal with that seed."""
    deal = SeededDeal(seed)
    state = setup.game.start_at(position, setup.seat, deal)
    return _Replay(setup, deal, setup.opponents, really={}).line(state, [0] * setup.game.seats, action)


@dataclass(frozen=True)
class _Replay:
    """`really` has each seat's turns in the real round."""

    setup: Setup
    deal: SeededDeal
    computers: str
    really: dict[int, list[Turn]]

    def line(self, state: Any, steps: list[int], first: Action) -> Line:
        """`steps` counts the moves that each seat has made before `state`."""
        game = self.setup.game
        turns: list[Turn] = []
        while movers := game.to_move(state):
            seat = movers[0] if turns else self.setup.seat
            view = game.view(state, seat)
            action = self._action(seat, steps[seat], view) if turns else first
            turns.append(Turn(seat, game.position(view), action))
            state = game.play(state, seat, action, self.deal)
            steps[seat] += 1
        return Line(tuple(turns), state, game.payoffs(state)[self.setup.seat])

    def _action(self, seat: int, step: int, view: Any) -> Action:
        game = self.setup.game
        real = self.really.get(seat, [])
        did = real[step].action if step < len(real) and real[step].position == game.position(view) else None
        if seat != self.setup.seat:
            return did or computer_action(game.choose(self.computers, view), self.deal, seat, step)
        best = best_actions(self.setup.analysis.values(view), game.scale)
        return did if did is not None and did in best else best[0]
