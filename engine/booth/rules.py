"""The booth: keep a random number or draw again. The highest kept number wins."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..core.deal import Chance, Deal
from ..core.fields import Field, FieldKind
from ..core.messages import Figure, listed, say, say_count, sentences
from ..core.positions import Position
from ..core.rules import Action
from ..core.scale import digits_apart
from ..core.stopping import StoppingRules

KEEP = "keep"
REDRAW = "redraw"


def show_number(number: float) -> str:
    """A drawn number, for reading: "0.618"."""
    return Figure(f"{number:.{digits_for(number)}f}")


def digits_for(number: float, cutoff: float | None = None) -> int:
    """Three decimals, or as many as keep the number from looking like 0, 1 or the cutoff."""
    digits = digits_apart(number, round(number), 3)
    return digits if cutoff is None else digits_apart(number, cutoff, digits)


@dataclass(frozen=True)
class BoothRules(StoppingRules):
    players: int = 2
    draws: int = 2

    key = "booth"
    title = say("The booth")
    tagline = say("Keep your number, or risk it on a new one?")
    rule_fields = (Field("players", say("Players"), 2, 10), Field("draws", say("Draws"), 2, 10))
    stop = KEEP
    go_on = REDRAW

    @classmethod
    def valid_fields(cls) -> tuple[Field, ...]:
        players, draws = cls.rule_fields
        return players.within(2, 50), draws.within(2, 100)

    @property
    def seats(self) -> int:
        return self.players

    @property
    def turns(self) -> int:
        return self.draws

    def describe(self) -> str:
        swap = say("Keep it, or swap it for a second draw, which you must keep.")
        if self.draws > 2:
            swap = say("Keep it, or swap it for another, up to {draws} draws in all.", draws=self.draws)
        rivals = say_count(
            "Your rival does the same, unseen. The higher number wins.",
            "Your {count} rivals do the same, unseen. The highest number wins.",
            self.players - 1,
        )
        return sentences(say("You get a random number from 0 to 1."), swap, rivals)

    def draw(self, seat: int, turn: int, deal: Deal) -> float:
        return deal.draw(Chance(f"seat {seat + 1} draw {turn}"))

    def name_actions(self, actions: Sequence[Action]) -> str:
        return listed((say("keep") if action == KEEP else say("draw again") for action in actions), "or")

    def position_fields(self) -> tuple[Field, ...]:
        return (
            Field("draw", say("The draw"), 1, self.draws),
            Field("number", say("The number"), 0, 1, FieldKind.CHANCE),
        )

    def show(self, number: float, digits: int = 3) -> str:
        """A drawn number, for reading."""
        return show_number(number) if digits == 3 else Figure(f"{number:.{digits}f}")

    def name_position(self, position: Position) -> str:
        return say("{number} on draw {draw}", number=show_number(position["number"]), draw=int(position["draw"]))
