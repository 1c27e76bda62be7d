"""The dice: bank the face or roll on, for cash or in a duel."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..core.deal import Chance, Deal
from ..core.fields import Field, FieldKind, InputError
from ..core.positions import Position
from ..core.rules import Action
from ..core.scale import Scale
from ..core.stopping import Hand, Hands, StoppingRules

BANK, ROLL = "bank", "roll"


def a_face(face: float) -> str:
    """A face with its article: "a 5", "an 8"."""
    return f"{'an' if face in (8, 11, 18) or 80 <= face < 90 else 'a'} {face:g}"


def price(cost: float) -> str:
    """A fee in full, even if it is a fraction of a cent."""
    return f"${cost:.2f}" if round(cost, 2) == cost else f"${cost:.12f}".rstrip("0")


DUEL_ROLLS = Field("rolls", "Rolls in a duel", 2, 20)


@dataclass(frozen=True)
class DiceRules(StoppingRules):
    sides: int = 6
    rolls: int = 6
    cost: float = 0
    mode: str = "cash"

    key = "dice"
    title = "The dice"
    tagline = "Bank what you rolled, or roll on for more?"
    rule_fields = (
        Field("sides", "Sides", 2, 100),
        Field("rolls", "Rolls", 1, 100),
        Field("cost", "Cost per extra roll", 0, 100, FieldKind.MONEY),
        Field("mode", "Mode", kind=FieldKind.CHOICE, choices=("cash", "duel")),
    )
    stop, go_on = BANK, ROLL

    def __post_init__(self) -> None:
        if not 0 <= self.cost <= self.sides:
            raise InputError("cost", f"Cost per extra roll must be from $0 to ${self.sides}, the number of sides.")
        if self.contested and self.cost:
            raise InputError("cost", "A duel has no cost per roll. Set the cost to 0, or play for cash.")
        if self.contested and not DUEL_ROLLS.low <= self.rolls <= DUEL_ROLLS.high:
            raise DUEL_ROLLS.refusal()

    @property
    def seats(self) -> int:
        return 2

    @property
    def turns(self) -> int:
        return self.rolls

    @property
    def contested(self) -> bool:
        return self.mode == "duel"

    @property
    def scale(self) -> Scale:
        return Scale() if self.contested else Scale(self.sides - 1, cash=True)

    @property
    def fee(self) -> str:
        return price(self.cost)

    def fees_paid(self, hand: Hand) -> str:
        return price(round(self.cost * (hand.turn - 1), 12))

    def rule_inputs(self) -> tuple[Field, ...]:
        limits = {"cost": (0, self.sides), "rolls": (DUEL_ROLLS.low, DUEL_ROLLS.high) if self.contested else (1, 100)}
        return tuple(field.within(*limits.get(field.name, (field.low, field.high))) for field in self.rule_fields)

    def describe(self) -> str:
        die = "a die" if self.sides == 6 else f"{a_face(self.sides)}-sided die"
        if self.rolls == 1:
            return f"Roll {die} once and bank the face as dollars. With one roll there is nothing to decide."
        prize = "" if self.contested else " as dollars"
        rules = f"Roll {die} up to {self.rolls} times. Bank the face{prize}, or give it up and roll on."
        if self.contested:
            return f"{rules} Your rival does the same, unseen. The higher bank wins, and a tie counts half."
        fee = f" Each roll after the first costs {price(self.cost)}." if self.cost else ""
        return f"{rules} The last roll must be banked.{fee}"

    def draw(self, seat: int, turn: int, deal: Deal) -> float:
        die = Chance(f"seat {seat + 1} roll {turn}", self.sides)
        return die.side(deal.draw(die))

    def glimpse(self, rival: Hand, own: Hand) -> Hand | None:
        """For cash the rival rolls in the open, one roll behind, so that its choice never gives yours away."""
        decided = len(rival.draws) if rival.stopped else len(rival.draws) - 1
        shown = min(own.turn - 1 - rival.skipped, decided)
        if self.contested or shown < 1:
            return None
        return Hand(rival.draws[:shown], rival.stopped and len(rival.draws) <= shown, rival.skipped)

    def payoffs(self, state: Hands) -> tuple[float, ...]:
        if self.contested:
            return super().payoffs(state)
        return tuple(hand.held - self.cost * (hand.turn - 1) for hand in state)

    def name_actions(self, actions: Sequence[Action]) -> str:
        return " or ".join("bank" if action == BANK else "roll on" for action in actions)

    def position_fields(self) -> tuple[Field, ...]:
        return Field("roll", "The roll", 1, self.rolls), Field("face", "The face", 1, self.sides)

    def name_position(self, position: Position) -> str:
        return f"{a_face(position['face'])} on roll {position['roll']}"
