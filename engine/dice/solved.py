"""What each strategy is worth in the dice, and its equilibrium."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from ..core.arrays import Floats
from ..core.fields import Field
from ..core.messages import Figure, listed, say
from ..core.rules import Action
from ..core.solver import Patience, Solution, Solver
from ..core.stopping import Hands, HandView
from ..core.strategies import EQUILIBRIUM, Character, Choose, Lineup
from ..core.tables import is_table, name_table
from . import bank_rule, opponents
from .analysis import DiceAnalysis
from .bank_rule import BankRule, BankTable, Threshold
from .rules import BANK, DiceRules

LONGEST_FRACTION = 30
MOST_FACES_LISTED = 7


@dataclass(frozen=True)
class SolvedDice(DiceRules, Solver[Hands, HandView]):
    strategy_help = say("For each roll, give the lowest face that you bank.")

    def roster(self) -> tuple[str, ...]:
        return (EQUILIBRIUM, opponents.CASH_RULE) if self.contested else (EQUILIBRIUM,)

    def table(self, strategy: str) -> BankTable:
        """Exactly what the strategy banks. Raises InputError for a name that means nothing."""
        table = opponents.table_of(strategy, self.sides, self.rolls, self.cost, self.contested)
        if table is None:
            raise self.unknown_strategy(say("a bank rule such as bank-2"))
        return table

    def rule(self, strategy: str) -> BankRule:
        """The strategy's thresholds. For a table they only come close: they bank as often as it does."""
        return tuple(bank_rule.nearest_threshold(banked, self.sides) for banked in self.table(strategy))

    def prizes(self, rival: str) -> Floats:
        """What banking each face brings against that rival."""
        if self.contested:
            return bank_rule.duel_prizes(self.table(rival), self.sides)
        return np.arange(1.0, self.sides + 1)

    def character(self, strategy: str) -> Character:
        return opponents.character(strategy, self.table(strategy), self.contested)

    def choose(self, strategy: str, view: HandView) -> Mapping[Action, float]:
        hand = view.hand
        banked = Threshold(1) if hand.turn == self.rolls else self.table(strategy)[hand.turn - 1]
        return self.stopping_with(banked.chance_of(int(hand.held)))

    def tabulate(self, choose: Choose) -> str:
        faces = range(1, self.sides + 1)
        chances = [
            np.array([choose({"roll": roll, "face": face}).get(BANK, 0.0) for face in faces], dtype=np.float64)
            for roll in range(1, self.rolls)
        ]
        return opponents.table_name(opponents.simplest(chances))

    def best_reply(self, lineup: Lineup, seat: int) -> str:
        return opponents.table_name(bank_rule.best_reply(self.prizes(lineup[1 - seat]), self.rolls, self.cost).rule)

    def dial(self) -> Field:
        return Field("bank", say("The face to bank from"), 1, self.sides)

    def strategy_fields(self) -> tuple[Field, ...]:
        return tuple(
            Field(f"roll{roll}", say("Roll {roll}: bank from", roll=roll), 1, self.sides)
            for roll in range(1, self.rolls)
        )

    def strategy_from(self, values: Sequence[int]) -> str:
        return opponents.strategy_name(values)

    def strategy_values(self, strategy: str) -> Sequence[int]:
        return tuple(min(face + (chance < 0.5), self.sides) for face, chance in self.rule(strategy))

    def name_strategy(self, strategy: str) -> str:
        if is_table(strategy):
            return name_table(strategy)
        faces = [listed([face] if chance == 1 else [face, face + 1], "or") for face, chance in self.rule(strategy)]
        if len(faces) > MOST_FACES_LISTED:
            faces = [say("{face} × {count}", face=face, count=len(list(run))) for face, run in groupby(faces)]
        return say("bank from {faces}", faces=listed(faces or [1], ","))

    def worths(self, lineup: Lineup) -> tuple[float, ...]:
        pairs = zip(lineup, reversed(lineup), strict=True)
        return tuple(bank_rule.table_worths(self.table(own), self.prizes(rival), self.cost)[0] for own, rival in pairs)

    def gap(self, strategy: str) -> float:
        return bank_rule.gap(self.table(strategy), self.prizes(strategy), self.cost)

    def solve(self, patience: Patience | None = None) -> Solution:
        rule = self.rule(EQUILIBRIUM)
        analysis = self.build_analysis((EQUILIBRIUM,) * 2, 0)
        rows = [
            (str(roll), self._name_threshold(threshold), self.scale.show(worth, self.scale.digits + 2))
            for threshold, (roll, worth) in zip(rule, analysis.roll_on, strict=True)
        ]
        if self.contested:
            values = self.worths((EQUILIBRIUM,) * 2)
            exact = ""
        else:
            fraction = bank_rule.solve_cash(self.sides, self.rolls, self.cost)[1][0]
            values = (float(fraction),)
            exact = str(fraction) if fraction.denominator < 10**LONGEST_FRACTION else ""
        strategy = [threshold._asdict() for threshold in rule]
        columns = (say("Roll"), say("Bank"), say("Rolling on is worth"))
        table = (*rows, (str(self.rolls), say("anything"), "–"))
        return Solution(strategy, values, self.gap(EQUILIBRIUM), columns, table, exact)

    def _name_threshold(self, threshold: Threshold) -> str:
        face, chance = threshold
        if chance < 1 and face < self.sides:
            always = self._name_threshold(Threshold(face + 1))
            share = Figure(f"{100 * chance:.3g}%")
            return say("{always}, or {face} with chance {share}", always=always, face=face, share=share)
        return str(face) if face == self.sides else say("{face} or more", face=face)

    def build_analysis(self, lineup: Lineup, seat: int) -> DiceAnalysis:
        rival = lineup[1 - seat]
        table = self.table(rival) if self.contested else ()
        return DiceAnalysis(self.prizes(rival), self.rolls, self.cost, self.scale, table)
