"""Demonstration play: a round that is replayed from a script of moves and hand-entered draws.

A step of the script is an action, or `_` and the result of a draw: `roll`, `_5`, `_heads`, `_0.62`.
"""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ..core.deal import Chance, SeededDeal, pick
from ..core.fields import Field, FieldKind, InputError
from ..core.messages import say, say_count
from ..core.positions import Position
from ..core.rules import Action
from ..core.setup import Setup

DRAWN = "_"
LONGEST_SCRIPT = 600


@dataclass(frozen=True)
class Step:
    """A move, with what its seat could see when making it."""

    seat: int
    view: Any
    action: Action


@dataclass(frozen=True)
class Draw:
    """A result, `after` so many moves. It was either `entered` in the script or left to the seed."""

    chance: Chance
    result: str
    after: int
    entered: bool


@dataclass(frozen=True)
class Demo:
    """`state` is None until the deal is complete. While a draw is `awaited`, it is the state before that move.

    `part_dealt` stands in for it during the deal, and is true only of the seats that are `face_up`.
    """

    setup: Setup
    seed: str
    state: Any
    played: tuple[Step, ...]
    awaited: Chance | None = None
    draws: tuple[Draw, ...] = ()
    part_dealt: Any = None
    positioned: bool = False

    @property
    def mover(self) -> int | None:
        return None if self.awaited else _next_mover(self.setup, self.state)

    @property
    def watched(self) -> int:
        """The seat in the spotlight."""
        if self.mover is not None:
            return self.mover
        return self.played[-1].seat if self.played and self.awaited else self.setup.seat

    @property
    def face_up(self) -> set[int]:
        """The seats whose draws the room has seen."""
        entered = (seat_of(draw.chance) for draw in self.draws if draw.entered)
        movers = (step.seat for step in self.played)
        seats = {*entered, *movers, self.mover, self.setup.seat if self.positioned else None}
        return {seat for seat in seats if seat is not None}

    @property
    def room_view(self) -> Any:
        """What the stage shows, or None while the watched seat holds nothing."""
        if self.state is None and self.watched not in self.face_up:
            return None
        state = self.part_dealt if self.state is None else self.state
        return self.setup.game.open_view(state, self.watched, self.face_up)

    @property
    def latest_draw(self) -> Draw | None:
        """The result that has just been entered."""
        latest = self.draws[-1] if self.draws else None
        return latest if latest and latest.entered and latest.after == len(self.played) else None

    def unwritten_steps(self) -> list[str]:
        """What the seed gave for the last move. Once in the script, it survives a switch to draws by hand."""
        return [DRAWN + draw.result for draw in self.draws if draw.after == len(self.played) > 0 and not draw.entered]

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
            raise InputError("action", say("This round is over. Step back, or start again."))
        return self.setup.game.view(self.state, self.mover)


def replay(setup: Setup, position: Position | None, seed: str, script: Sequence[str], by_hand: bool) -> Demo:
    """Draws that the script lacks come from the seed, except that `by_hand` waits for the next one."""
    if len(script) > LONGEST_SCRIPT:
        raise InputError(
            "steps",
            say_count(
                "A demonstration holds at most {count} step. Step back, or start again.",
                "A demonstration holds at most {count} steps. Step back, or start again.",
                LONGEST_SCRIPT,
            ),
        )
    game = setup.game
    deal = _ScriptedDeal(deque(script), SeededDeal(seed), by_hand)
    dealt = game.start(deal) if position is None else game.start_at(position, setup.seat, deal)
    state = None if deal.awaited else dealt
    while deal.script:
        view = Demo(setup, seed, state, ())._mover_view()
        seat = _next_mover(setup, state) or 0
        deal.played.append(Step(seat, view, game.read_action(view, deal.script.popleft())))
        moved = game.play(state, seat, deal.played[-1].action, deal)
        state = state if deal.awaited else moved
    return Demo(setup, seed, state, tuple(deal.played), deal.awaited, tuple(deal.draws), dealt, position is not None)


def steps_that_stand(
    before: Setup, after: Setup, position: Position | None, seed: str, script: Sequence[str], by_hand: bool
) -> int:
    """How much of the script tells the same story under both setups."""

    def story(setup: Setup, length: int) -> object:
        demo = replay(setup, position, seed, script[:length], by_hand)
        moves = [(step.seat, step.action) for step in demo.played]
        return moves, [(draw.chance.label, draw.result) for draw in demo.draws]

    def differs(length: int) -> bool:
        try:
            return story(before, length) != story(after, length)
        except InputError:
            return True

    return bisect_left(range(1, len(script) + 1), True, key=differs)


def seat_of(chance: Chance) -> int | None:
    """The seat that a label such as "seat 2 roll 3" names."""
    match = re.match(r"seat (\d+)", chance.label)
    return int(match[1]) - 1 if match else None


def result_field(chance: Chance) -> Field:
    """The input for a result that is entered by hand."""
    if chance.names:
        return Field("action", say("The result"), kind=FieldKind.CHOICE, choices=chance.names, labels=chance.names)
    return (
        Field("action", say("The result"), 1, chance.sides)
        if chance.sides
        else Field("action", say("The number"), kind=FieldKind.CHANCE)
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


@dataclass
class _ScriptedDeal:
    """Keeps the round's story. From the first draw that is `awaited`, the seed only fills the gaps."""

    script: deque[str]
    fallback: SeededDeal
    by_hand: bool
    played: list[Step] = field(default_factory=list)
    draws: list[Draw] = field(default_factory=list)
    awaited: Chance | None = None

    def draw(self, chance: Chance) -> float:
        if self.by_hand and not self.script:
            self.awaited = self.awaited or chance
            return self.fallback.draw(chance)
        entered = bool(self.script) and self.script[0].startswith(DRAWN)
        fraction = (
            _fraction(chance, self.script.popleft().removeprefix(DRAWN)) if entered else self.fallback.draw(chance)
        )
        self.draws.append(Draw(chance, chance.show(fraction), len(self.played), entered))
        return fraction
