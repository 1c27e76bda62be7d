"""The dice: bank the face or roll on, for cash or in a duel."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.deal import Chance, Deal
from engine.dice import bank_rule, opponents
from engine.dice.analysis import BANK, ROLL, DiceAnalysis, a_face, price
from engine.dice.bank_rule import BankRule, Threshold
from engine.fields import Field, InputError
from engine.protocol import EQUILIBRIUM, Action, Character, Lineup, Patience, Position, Solution
from engine.scale import Scale
from engine.stopping import Hand, Hands, HandView, StoppingGame

DUEL_ROLLS = Field("rolls", "Rolls in a duel", 2, 20)
LONGEST_FRACTION = 30


@dataclass(frozen=True)
class DiceCore(StoppingGame):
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
        Field("cost", "Cost per extra roll", 0, 100, "money"),
        Field("mode", "Mode", kind="choice", choices=("cash", "duel")),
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

    def roster(self) -> tuple[str, ...]:
        return (EQUILIBRIUM, opponents.CASH_RULE) if self.contested else (EQUILIBRIUM,)

    def rule(self, strategy: str) -> BankRule:
        rule = opponents.rule_of(strategy, self.sides, self.rolls, self.cost, self.contested)
        if rule is None:
            raise self.unknown_strategy("a bank rule such as bank-2")
        return rule

    def prizes(self, rival: str) -> Floats:
        """What banking each face brings against that rival."""
        if self.contested:
            return bank_rule.duel_prizes(self.rule(rival), self.sides)
        return np.arange(1.0, self.sides + 1)

    def character(self, strategy: str) -> Character:
        return opponents.character(strategy, self.rule(strategy), self.contested)

    def choose(self, strategy: str, view: HandView) -> Mapping[Action, float]:
        face, chance = (*self.rule(strategy), Threshold(1))[view.hand.turn - 1]
        if view.hand.held == face and chance < 1:
            return {BANK: chance, ROLL: 1 - chance}
        return {BANK if view.hand.held >= face else ROLL: 1.0}

    def worths(self, lineup: Lineup) -> tuple[float, ...]:
        pairs = zip(lineup, reversed(lineup), strict=True)
        return tuple(bank_rule.follow(self.rule(own), self.prizes(rival), self.cost).worths[0] for own, rival in pairs)

    def gap(self, strategy: str) -> float:
        return bank_rule.gap(self.rule(strategy), self.prizes(strategy), self.cost)

    def solve(self, patience: Patience | None = None) -> Solution:
        rule, analysis = self.rule(EQUILIBRIUM), self.build_analysis((EQUILIBRIUM,) * 2, 0)
        rows = [
            (str(roll), self._name_threshold(threshold), self.scale.show(worth, self.scale.digits + 2))
            for threshold, (roll, worth) in zip(rule, analysis.roll_on, strict=True)
        ]
        if self.contested:
            values, exact = self.worths((EQUILIBRIUM,) * 2), ""
        else:
            fraction = bank_rule.solve_cash(self.sides, self.rolls, self.cost)[1][0]
            values, exact = (float(fraction),), str(fraction) if fraction.denominator < 10**LONGEST_FRACTION else ""
        strategy = [threshold._asdict() for threshold in rule]
        columns, table = ("Roll", "Bank", "Rolling on is worth"), (*rows, (str(self.rolls), "anything", "–"))
        return Solution(strategy, values, self.gap(EQUILIBRIUM), columns, table, exact)

    def _name_threshold(self, threshold: Threshold) -> str:
        face, chance = threshold
        if chance < 1 and face < self.sides:
            return f"{self._name_threshold(Threshold(face + 1))}, or {face} with chance {100 * chance:.3g}%"
        return str(face) if face == self.sides else f"{face} or more"

    def build_analysis(self, lineup: Lineup, seat: int) -> DiceAnalysis:
        return DiceAnalysis(self.prizes(lineup[1 - seat]), self.rolls, self.cost, self.scale)
