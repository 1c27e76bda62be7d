"""The pot: bet on a coin with everybody's chips. Whoever empties the pot loses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from ..core.deal import Chance, Deal
from ..core.fields import Field, InputError
from ..core.messages import listed, say, say_count, sentences
from ..core.positions import Position
from ..core.rules import Action, Rules
from ..core.variant import checked
from .state import PotState, PotView, Toss

MOST_BETS_NAMED = 4
COIN_SIDES = (say("heads"), say("tails"))


def _fields(most_players: int, lowest_target: int, highest_target: int) -> tuple[Field, ...]:
    return (
        Field("players", say("Players"), 2, most_players),
        Field("start", say("Starting pot"), 1, highest_target - 1),
        Field("target", say("Target"), lowest_target, highest_target),
    )


@dataclass(frozen=True)
class PotRules(Rules[PotState, PotView]):
    players: int = 3
    start_pot: int = 20
    target: int = 100

    key = "pot"
    title = say("The pot")
    tagline = say("Bet everybody's chips on a coin. Don't be the one to go bust.")
    rule_fields = _fields(6, 5, 100)
    rule_attributes: ClassVar[Mapping[str, str]] = {"start": "start_pot"}
    nothing_hidden = True
    seat_names = (say("Alice"), say("Bob"), say("Carole"), say("Dev"), say("Erin"), say("Femi"))

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.start_pot >= self.target:
            message = say("Starting pot must be from 1 to {most}, below the target.", most=self.target - 1)
            raise InputError("start", message)

    @classmethod
    def solvable_fields(cls) -> tuple[Field, ...]:
        return _fields(12, 5, 400)

    @classmethod
    def valid_fields(cls) -> tuple[Field, ...]:
        return _fields(50, 2, 1000)

    @classmethod
    def from_rules(cls, rules: Mapping[str, Any]) -> Self:
        """The rule `start` is the field `start_pot`. A target of 20 or less starts from a fifth, as 100 does."""
        target = checked(cls.valid_fields()[-1], rules.get("target", cls.target))
        usual_start = cls.start_pot if target > cls.start_pot else max(1, target // 5)
        return cls(rules.get("players", cls.players), rules.get("start", usual_start), target)

    @property
    def seats(self) -> int:
        return self.players

    def rule_inputs(self) -> tuple[Field, ...]:
        players, start, target = self.rule_fields
        return players, start.within(1, self.target - 1), target

    def describe(self) -> str:
        return sentences(
            say_count(
                "{players} players start with a pot of {count} chip.",
                "{players} players start with a pot of {count} chips.",
                self.start_pot,
                players=self.players,
            ),
            say("In turn, each names a bet and tosses a coin: heads adds that many chips, tails removes them."),
            say("Whoever empties the pot is the only loser. At {target}, everyone wins.", target=self.target),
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
        coin = Chance(f"seat {seat + 1} toss {len(state.tosses) // self.players + 1}", 2, COIN_SIDES)
        toss = Toss(seat, state.pot, int(action), heads=coin.side(deal.draw(coin)) == 1)
        over = not 0 < toss.pot_after < self.target
        return PotState(toss.pot_after, (seat + 1) % self.players, (*state.tosses, toss), over)

    def payoffs(self, state: PotState) -> tuple[float, ...]:
        return tuple(float(state.pot > 0 or seat != state.tosses[-1].seat) for seat in range(self.players))

    def read_action(self, view: PotView, text: str) -> Action:
        if not text.strip():
            raise InputError("action", say("Choose a bet first, from 1 to {pot}.", pot=view.table.pot))
        return str(Field("action", say("Your bet"), 1, view.table.pot).read(text))

    def name_actions(self, actions: Sequence[Action]) -> str:
        bets = [int(action) for action in actions]
        if len(bets) > 2 and bets[-1] - bets[0] == len(bets) - 1:
            return say("bet anything from {low} to {high}", low=bets[0], high=bets[-1])
        if len(bets) > MOST_BETS_NAMED:
            return say_count(
                "bet {first}, {second} or {count} other",
                "bet {first}, {second} or one of {count} others",
                len(bets) - 2,
                first=bets[0],
                second=bets[1],
            )
        return say("bet {bets}", bets=listed(bets, "or"))

    def position_fields(self) -> tuple[Field, ...]:
        return (Field("pot", say("The pot"), 1, self.target - 1),)

    def position(self, view: PotView) -> Position:
        return {"pot": view.table.pot}

    def view_at(self, position: Position, seat: int) -> PotView:
        return PotView(seat, PotState(int(position["pot"]), seat))

    def start_at(self, position: Position, seat: int, deal: Deal) -> PotState:
        return self.view_at(position, seat).table

    def name_position(self, position: Position) -> str:
        return say("a pot of {pot}", pot=int(position["pot"]))
