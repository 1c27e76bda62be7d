"""A class at dice. Worth is linear in the prizes, so their average stands for all its entries."""

from collections import Counter
from typing import TYPE_CHECKING

import numpy as np

from engine.dice import bank_rule
from engine.dice.opponents import strategy_name
from engine.opposition import Opposition

if TYPE_CHECKING:
    from engine.dice.game import Dice


class DiceOpposition(Opposition["Dice"]):
    def __init__(self, game: "Dice", entries: Counter[str]) -> None:
        super().__init__(game, entries)
        self.prizes = np.sum([share * game.prizes(entry) for entry, share in self.shares.items()], axis=0)

    def worth(self, strategy: str) -> float:
        return bank_rule.follow(self.game.rule(strategy), self.prizes, self.game.cost).worths[0]

    def best_reply(self) -> tuple[float, str]:
        plan = bank_rule.best_reply(self.prizes, self.game.rolls, self.game.cost)
        return plan.worths[0], strategy_name([threshold.face for threshold in plan.rule])
