"""The pot as the product offers it: its core, with the optional extras."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.fields import Field
from engine.plans import LessonPlan
from engine.pot import opponents
from engine.pot.core import PotCore
from engine.pot.lab import PotLab
from engine.pot.lesson import LESSON
from engine.pot.opposition import PotOpposition
from engine.pot.plan import lesson_plan
from engine.pot.simulator import PotSimulator
from engine.pot.tutor import PotTutor
from engine.protocol import Lineup, Position


@dataclass(frozen=True)
class Pot(PotCore):
    lesson = LESSON
    strategy_help = (
        "“finish-from” bets all but one chip, until the pot reaches your number: then it bets just enough to finish. "
        "“leave” always bets all but your number of chips, and at least 1."
    )

    # Strategies that people make

    def dial(self) -> Field:
        return Field("finish-from", "The pot to finish from", 1, self.target)

    def strategy_fields(self) -> tuple[Field, ...]:
        fixed = (rule for rule in self.roster() if not rule.startswith(opponents.ADJUSTABLE[0]))
        rule = Field("rule", "Rule", kind="choice", choices=(*opponents.ADJUSTABLE, *fixed))
        return rule, Field("chips", "Chips", 1, self.target)

    def strategy_from(self, values: Sequence[Any]) -> str:
        rule, chips = values
        return f"{rule}-{chips}" if rule in opponents.ADJUSTABLE else str(rule)

    def strategy_values(self, strategy: str) -> Sequence[Any]:
        rule, _, chips = strategy.rpartition("-")
        return (rule, min(int(chips), self.target)) if chips.isdigit() else (strategy, (2 * self.target + 2) // 3)

    def name_strategy(self, strategy: str) -> str:
        return strategy.replace("-", " ")

    # Teaching

    def lab(self) -> PotLab:
        return PotLab(self)

    @classmethod
    def tutor(cls) -> PotTutor:
        return PotTutor()

    def lesson_plan(self) -> LessonPlan:
        return lesson_plan(self)

    def talking_point(self) -> Position:
        return {"pot": self.start_pot}

    # Speed

    def simulator(self, lineup: Lineup) -> PotSimulator:
        return PotSimulator([self.policy(strategy) for strategy in lineup], self.start_pot)

    def opposition(self, entries: Counter[str]) -> PotOpposition:
        return PotOpposition(self, entries)
