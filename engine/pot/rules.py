"""The pot: bet on a coin with everybody's chips. Whoever empties the pot loses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from ..core.deal import Chance, Deal
from ..core.fields import Field, InputError
from ..core.messages import listed
from ..core.positions import Position
from ..core.rules import Action, Rules
from ..core.scale import plural
from .state import PotState, PotView, Toss

MOST_BETS_NAMED = 4


def _fields(most_players: int, highest_target: int) -> tuple[Field, ...]:
    return (
        Field("players", "Players", 2, most_players),
        Field("start", "Starting pot", 1, highest_target - 1),
        Field("target", "Target", 5, highest_target),
    )


@dataclass(frozen=True)
class PotRules(Rules[PotState, PotView]):
    players: int = 3
    start_pot: int = 20
    target: int = 100

    key = "pot"
    title = "The pot"
    tagline = "Bet everybody's chips on a coin. Don't be the one to go bust."
    rule_fields = _fields(6, 100)
    seat_names = ("Alice", "Bob", "Carole", "Dev", "Erin", "Femi")

    def __post_init__(self) -> None:
        if not 1 <= self.start_pot < self.target:
            raise InputError("start", f"Starting pot must be from 1 to {self.target - 1}, below the target.")

    @classmethod
    def solvable_fields(cls) -> tuple[Field, ...]:
        return _fields(12, 400)

    @classmethod
    def from_rules(cls, rules: Mapping[str, Any]) -> Self:
        """The rule `start` is the field `start_pot`. A target of 20 or less starts from a fifth, as 100 does."""
        target = rules.get("target", cls.target)
        usual_start = cls.start_pot if target > cls.start_pot else target // 5
        return cls(rules.get("players", cls.players), rules.get("start", usual_start), target)

    @property
    def rules(self) -> dict[str, Any]:
        return {"players": self.players, "start": self.start_pot, "target": self.target}

    @property
    def seats(self) -> int:
        return self.players

    def rule_inputs(self) -> tuple[Field, ...]:
        players, start, target = self.rule_fields
        return players, start.within(1, self.target - 1), target

    def describe(self) -> str:
        return (
            f"{self.players} players share a pot of {plural(self.start_pot, 'chip')}. In turn, each names a bet and "
            "tosses a coin: heads adds that many chips, tails removes them. "
            f"Whoever empties the pot is the only loser. At {self.target}, everyone wins."
        )

    def start(self, deal: Deal) -> PotState:
        return PotState(self.start_pot, 0)

    def to_move(self, state: PotState) -> tuple[int, ...]:
        return () if state.over else (state.mover,)

    def view(self, state: PotState, seat: int) -> PotView:
        return PotView(seat, state)

    def actions(self, view: PotView) -> Sequence[Action]:
        return [str(bet) for bet in range(1, view.table.pot + 1)] if view.seat in self.to_move(view.table) else ()

    def play(self, state: PotState, seat: int, action: Action, deal: Deal) -> PotState:
        coin = Chance(f"seat {seat + 1} toss {len(state.tosses) // self.players + 1}", 2, ("heads", "tails"))
        toss = Toss(seat, state.pot, int(action), heads=coin.side(deal.draw(coin)) == 1)
        over = not 0 < toss.pot_after < self.target
        return PotState(toss.pot_after, (seat + 1) % self.players, (*state.tosses, toss), over)

    def payoffs(self, state: PotState) -> tuple[float, ...]:
        return tuple(float(state.pot > 0 or seat != state.tosses[-1].seat) for seat in range(self.players))

    def read_action(self, view: PotView, text: str) -> Action:
        return str(Field("action", "Your bet", 1, view.table.pot).read(text))

    def name_actions(self, actions: Sequence[Action]) -> str:
        if len(actions) > 2 and int(actions[-1]) - int(actions[0]) == len(actions) - 1:
            return f"bet anything from {actions[0]} to {actions[-1]}"
        if len(actions) > MOST_BETS_NAMED:
            return f"bet {', '.join(actions[:2])} or one of {len(actions) - 2} others"
        return f"bet {listed(actions, 'or')}"

    def position_fields(self) -> tuple[Field, ...]:
        return (Field("pot", "The pot", 1, self.target - 1),)

    def position(self, view: PotView) -> Position:
        return {"pot": view.table.pot}

    def view_at(self, position: Position, seat: int) -> PotView:
        return PotView(seat, PotState(int(position["pot"]), seat))

    def start_at(self, position: Position, seat: int, deal: Deal) -> PotState:
        return self.view_at(position, seat).table

    def name_position(self, position: Position) -> str:
        return f"a pot of {position['pot']}"
