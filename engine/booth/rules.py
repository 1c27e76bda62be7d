"""The booth: keep a random number or draw again. The highest kept number wins."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..core.deal import Chance, Deal
from ..core.fields import Field, FieldKind
from ..core.positions import Position
from ..core.rules import Action
from ..core.scale import digits_apart
from ..core.stopping import StoppingRules

KEEP, REDRAW = "keep", "redraw"


def show_number(number: float) -> str:
    return f"{number:.{digits_for(number)}f}"


def digits_for(number: float, cutoff: float | None = None) -> int:
    """Three decimals, or as many as keep the number from looking like 0, 1 or the cutoff."""
    digits = digits_apart(number, round(number), 3)
    return digits if cutoff is None else digits_apart(number, cutoff, digits)


@dataclass(frozen=True)
class BoothRules(StoppingRules):
    players: int = 2
    draws: int = 2

    key = "booth"
    title = "The booth"
    tagline = "Keep your number, or risk it on a new one?"
    rule_fields = (Field("players", "Players", 2, 10), Field("draws", "Draws", 2, 10))
    stop, go_on = KEEP, REDRAW

    @property
    def seats(self) -> int:
        return self.players

    @property
    def turns(self) -> int:
        return self.draws

    def describe(self) -> str:
        again = "a second draw, which you must keep" if self.draws == 2 else f"another, up to {self.draws} draws in all"
        rivals = "Your rival does" if self.players == 2 else f"Your {self.players - 1} rivals do"
        return (
            f"Press the button for a random number from 0 to 1. Keep it, or swap it for {again}. "
            f"{rivals} the same, unseen. The {'higher' if self.players == 2 else 'highest'} number wins."
        )

    def draw(self, seat: int, turn: int, deal: Deal) -> float:
        return deal.draw(Chance(f"seat {seat + 1} draw {turn}"))

    def name_actions(self, actions: Sequence[Action]) -> str:
        return " or ".join("keep" if action == KEEP else "draw again" for action in actions)

    def position_fields(self) -> tuple[Field, ...]:
        return Field("draw", "The draw", 1, self.draws), Field("number", "The number", 0, 1, FieldKind.CHANCE)

    def show(self, number: float, digits: int = 3) -> str:
        return show_number(number) if digits == 3 else f"{number:.{digits}f}"

    def name_position(self, position: Position) -> str:
        return f"{show_number(position['number'])} on draw {position['draw']}"
