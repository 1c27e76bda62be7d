"""A class at dice. Worth is linear in the prizes, so their average stands for all its entries."""

from collections import Counter

import numpy as np

from ..analysis.opposition import Opposition
from . import bank_rule
from .opponents import strategy_name
from .solved import SolvedDice


class DiceOpposition(Opposition[SolvedDice]):
    def __init__(self, game: SolvedDice, entries: Counter[str]) -> None:
        super().__init__(game, entries)
        self.prizes = np.sum([share * game.prizes(entry) for entry, share in self.shares.items()], axis=0)

    def worth(self, strategy: str) -> float:
        return bank_rule.table_worths(self.game.table(strategy), self.prizes, self.game.cost)[0]

    def best_reply(self) -> tuple[float, str]:
        plan = bank_rule.best_reply(self.prizes, self.game.rolls, self.game.cost)
        return plan.worths[0], strategy_name([threshold.face for threshold in plan.rule])
