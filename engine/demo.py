"""Demonstration play: a round that is replayed from a script of moves and hand-entered draws.

A step of the script is an action, or `_` and the result of a draw: `roll`, `_5`, `_heads`, `_0.62`.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.deal import Chance, SeededDeal, pick
from engine.fields import Field, InputError
from engine.protocol import Action, Position
from engine.setup import Setup

DRAWN = "_"
LONGEST_SCRIPT = 600


@dataclass(frozen=True)
class Step:
    """A move, with what its seat could see when making it."""

    seat: int
    view: Any
    action: Action


@dataclass(frozen=True)
class Demo:
    """`state` is None until the deal is complete. While a draw is `awaited`, it is the state before that move."""

    setup: Setup
    seed: str
    state: Any
    played: tuple[Step, ...]
    awaited: Chance | None = None

    @property
    def mover(self) -> int | None:
        return None if self.awaited else _next_mover(self.setup, self.state)

    def computer_step(self) -> str:
        """What the computer would add to the script: the awaited draw, or the mover's move."""
        deal = SeededDeal(self.seed)
        if self.awaited:
            return DRAWN + self.awaited.show(deal.draw(self.awaited))
        chances = self.setup.game.choose(self.setup.opponents, self._mover_view())
        return pick(chances, deal.draw(Chance(f"choice {len(self.played)}")))

    def read_step(self, typed: str) -> str:
        """What a person typed, as the next step of the script. Raises InputError."""
        if self.awaited:
            return DRAWN + self.awaited.show(_fraction(self.awaited, typed))
        return self.setup.game.read_action(self._mover_view(), typed)

    def _mover_view(self) -> Any:
        if self.mover is None:
            raise InputError("action", "This round is over. Step back, or start again.")
        return self.setup.game.view(self.state, self.mover)


def replay(setup: Setup, position: Position | None, seed: str, script: Sequence[str], by_hand: bool) -> Demo:
    """Draws that the script lacks come from the seed, except that `by_hand` waits for the next one."""
    if len(script) > LONGEST_SCRIPT:
        raise InputError("steps", f"A demonstration holds at most {LONGEST_SCRIPT} steps. Step back, or start again.")
    game, deal = setup.game, _ScriptedDeal(deque(script), SeededDeal(seed), by_hand)
    state, played = None, list[Step]()
    try:
        state = game.start(deal) if position is None else game.start_at(position, setup.seat, deal)
        while deal.script:
            view = Demo(setup, seed, state, ())._mover_view()
            seat = _next_mover(setup, state) or 0
            played.append(Step(seat, view, game.read_action(view, deal.script.popleft())))
            state = game.play(state, seat, played[-1].action, deal)
    except _AwaitedError as pause:
        return Demo(setup, seed, state, tuple(played), pause.chance)
    return Demo(setup, seed, state, tuple(played))


def result_field(chance: Chance) -> Field:
    if chance.names:
        return Field("action", "The result", kind="choice", choices=chance.names)
    return (
        Field("action", "The result", 1, chance.sides) if chance.sides else Field("action", "The number", kind="chance")
    )


def _fraction(chance: Chance, typed: str) -> float:
    result = result_field(chance).read(typed)
    if not chance.sides:
        return float(result)
    side: int = chance.names.index(result) + 1 if chance.names else result
    return (side - 0.5) / chance.sides


def _next_mover(setup: Setup, state: Any) -> int | None:
    movers = setup.game.to_move(state)
    return setup.seat if setup.seat in movers else next(iter(movers), None)


class _AwaitedError(Exception):
    def __init__(self, chance: Chance) -> None:
        self.chance = chance


@dataclass(frozen=True)
class _ScriptedDeal:
    script: deque[str]
    fallback: SeededDeal
    by_hand: bool

    def draw(self, chance: Chance) -> float:
        if self.script and self.script[0].startswith(DRAWN):
            return _fraction(chance, self.script.popleft().removeprefix(DRAWN))
        if self.by_hand and not self.script:
            raise _AwaitedError(chance)
        return self.fallback.draw(chance)
