"""What each strategy is worth in the dice, and its equilibrium."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from ..core.arrays import Floats
from ..core.fields import Field
from ..core.rules import Action
from ..core.solver import Patience, Solution, Solver
from ..core.stopping import Hands, HandView
from ..core.strategies import EQUILIBRIUM, Character, Lineup
from . import bank_rule, opponents
from .analysis import DiceAnalysis
from .bank_rule import BankRule, Threshold
from .rules import BANK, ROLL, DiceRules

LONGEST_FRACTION = 30


@dataclass(frozen=True)
class SolvedDice(DiceRules, Solver[Hands, HandView]):
    strategy_help = "For each roll, give the lowest face that you bank."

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

    def dial(self) -> Field:
        return Field("bank", "The face to bank from", 1, self.sides)

    def strategy_fields(self) -> tuple[Field, ...]:
        return tuple(Field(f"roll{roll}", f"Roll {roll}: bank from", 1, self.sides) for roll in range(1, self.rolls))

    def strategy_from(self, values: Sequence[int]) -> str:
        return opponents.strategy_name(values)

    def strategy_values(self, strategy: str) -> Sequence[int]:
        return tuple(min(face + (chance < 0.5), self.sides) for face, chance in self.rule(strategy))

    def name_strategy(self, strategy: str) -> str:
        faces = [f"{face}" if chance == 1 else f"{face} or {face + 1}" for face, chance in self.rule(strategy)]
        runs = [(face, len(list(run))) for face, run in groupby(faces)]
        return "bank from " + ", ".join(faces if len(faces) < 8 else (f"{face} × {count}" for face, count in runs))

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
