"""The dice: bank the face or roll on, for cash or in a duel."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from ..core.deal import Chance, Deal
from ..core.fields import Field, FieldKind, InputError
from ..core.figures import money
from ..core.messages import Figure, listed, say, say_as, sentences
from ..core.positions import Position
from ..core.rules import Action
from ..core.scale import Scale
from ..core.stopping import Hand, Hands, StoppingRules

BANK = "bank"
ROLL = "roll"


class Mode(StrEnum):
    CASH = "cash"
    DUEL = "duel"


def a_face(face: float) -> str:
    """A face with its article: "a 5", "an 8". Other languages put the article, in its case, in the sentence."""
    return (
        say_as("no article", "an {face:g}", face=face)
        if _takes_an(face)
        else say_as("no article", "a {face:g}", face=face)
    )


def _takes_an(number: float) -> bool:
    return number in (11, 18) or f"{number:g}".startswith("8")


def price(cost: float) -> str:
    """A fee in full, even if it is a fraction of a cent."""
    return Figure(f"${cost:.2f}" if round(cost, 2) == cost else f"${cost:.12f}".rstrip("0"))


DUEL_ROLLS = Field("rolls", say("Rolls in a duel"), 2, 20)


@dataclass(frozen=True)
class DiceRules(StoppingRules):
    sides: int = 6
    rolls: int = 6
    cost: float = 0
    mode: str = "cash"

    key = "dice"
    title = say("The dice")
    tagline = say("Bank what you rolled, or roll on for more?")
    rule_fields = (
        Field("sides", say("Sides"), 2, 100),
        Field("rolls", say("Rolls"), 1, 100),
        Field("cost", say("Cost per extra roll"), 0, 100, FieldKind.MONEY),
        Field(
            "mode", say("Mode"), kind=FieldKind.CHOICE, choices=tuple(map(str, Mode)), labels=(say("cash"), say("duel"))
        ),
    )
    stop = BANK
    go_on = ROLL

    @classmethod
    def valid_fields(cls) -> tuple[Field, ...]:
        sides, rolls, cost, mode = cls.rule_fields
        return sides.within(2, 1000), rolls.within(1, 1000), cost.within(0, 1000), mode

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.cost > self.sides:
            message = say(
                "Cost per extra roll must be from {least} to {most}, the number of sides.",
                least=money(0, 0),
                most=money(self.sides, 0),
            )
            raise InputError("cost", message)
        if self.contested and self.cost:
            raise InputError("cost", say("A duel has no cost per roll. Set the cost to 0, or play for cash."))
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
        return self.mode == Mode.DUEL

    @cached_property
    def scale(self) -> Scale:
        return Scale() if self.contested else Scale(self.sides - 1, cash=True)

    @property
    def fee(self) -> str:
        """The cost of one more roll, for reading."""
        return price(self.cost)

    def fees_paid(self, hand: Hand) -> str:
        """What that hand's rolls have cost so far, for reading."""
        return price(round(self.cost * (hand.turn - 1), 12))

    def rule_inputs(self) -> tuple[Field, ...]:
        limits = {"cost": (0, self.sides), "rolls": (DUEL_ROLLS.low, DUEL_ROLLS.high) if self.contested else (1, 100)}
        return tuple(field.within(*limits.get(field.name, (field.low, field.high))) for field in self.rule_fields)

    def describe(self) -> str:
        die = self._name_die()
        if self.rolls == 1:
            return say("Roll {die} once and bank the face as cash. With one roll there is nothing to decide.", die=die)
        roll = say("Roll {die} up to {rolls} times.", die=die, rolls=self.rolls)
        if self.contested:
            return sentences(
                roll,
                say("Bank the face, or give it up and roll on."),
                say("Your rival does the same, unseen. The higher bank wins, and a tie counts half."),
            )
        return sentences(
            roll,
            say("Bank the face as cash, or give it up and roll on. The last roll must be banked."),
            say("Each roll after the first costs {fee}.", fee=self.fee) if self.cost else "",
        )

    def _name_die(self) -> str:
        if self.sides == 6:
            return say("a die")
        if _takes_an(self.sides):
            return say("an {sides}-sided die", sides=self.sides)
        return say("a {sides}-sided die", sides=self.sides)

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
        return listed((say("bank") if action == BANK else say("roll on") for action in actions), "or")

    def position_fields(self) -> tuple[Field, ...]:
        return Field("roll", say("The roll"), 1, self.rolls), Field("face", say("The face"), 1, self.sides)

    def name_position(self, position: Position) -> str:
        return say("{face} on roll {roll}", face=a_face(position["face"]), roll=int(position["roll"]))
