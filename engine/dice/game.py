"""The dice as the product offers it: its core, with the optional extras."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from engine.dice import opponents
from engine.dice.core import DiceCore
from engine.dice.lab import DiceLab
from engine.dice.lesson import LESSON
from engine.dice.opposition import DiceOpposition
from engine.dice.plan import lesson_plan
from engine.dice.tutor import DiceTutor
from engine.fields import Field
from engine.plans import LessonPlan
from engine.protocol import Lineup, Position
from engine.stopping_simulator import StoppingSimulator


@dataclass(frozen=True)
class Dice(DiceCore):
    lesson = LESSON
    strategy_help = "For each roll, give the lowest face that you bank."

    # Strategies that people make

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

    # Teaching

    def lab(self) -> DiceLab:
        return DiceLab(self)

    @classmethod
    def tutor(cls) -> DiceTutor:
        return DiceTutor()

    def lesson_plan(self) -> LessonPlan:
        return lesson_plan(self)

    def talking_point(self) -> Position:
        return {"roll": 1, "face": self.sides - 1}

    # Speed

    def simulator(self, lineup: Lineup) -> StoppingSimulator:
        bars = [[(face - chance) / self.sides for face, chance in self.rule(strategy)] for strategy in lineup]
        return StoppingSimulator(np.array(bars), self.sides, None if self.contested else self.cost)

    def opposition(self, entries: Counter[str]) -> DiceOpposition:
        return DiceOpposition(self, entries)
