"""The booth as the product offers it: its core, with the optional extras."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.booth import opponents
from engine.booth.core import BoothCore
from engine.booth.lab import BoothLab
from engine.booth.lesson import LESSON
from engine.booth.opposition import BoothOpposition
from engine.booth.plan import lesson_plan
from engine.booth.tutor import BoothTutor
from engine.fields import Field
from engine.plans import LessonPlan
from engine.protocol import Lineup, Position
from engine.stopping_simulator import StoppingSimulator


@dataclass(frozen=True)
class Booth(BoothCore):
    lesson = LESSON
    strategy_help = "Your cutoff is the lowest number that you keep."

    # Strategies that people make

    def dial(self) -> Field:
        return opponents.CUTOFF

    def strategy_fields(self) -> tuple[Field, ...]:
        return tuple(Field(f"draw{draw}", f"Cutoff on draw {draw}", 0, 1, "chance") for draw in range(1, self.draws))

    def strategy_from(self, values: Sequence[float]) -> str:
        return opponents.strategy_name(tuple(values))

    def strategy_values(self, strategy: str) -> Sequence[float]:
        cutoffs = self.cutoffs(strategy)
        return tuple(round(cutoff, 3) for cutoff in cutoffs) if strategy in self.roster() else cutoffs

    def name_strategy(self, strategy: str) -> str:
        cutoffs = [
            f"{cutoff:.3f}" if strategy in self.roster() else f"{cutoff:.6g}" for cutoff in self.cutoffs(strategy)
        ]
        return "cutoff " + ", ".join(opponents.condensed(cutoffs))

    # Teaching

    def lab(self) -> BoothLab:
        return BoothLab(self)

    @classmethod
    def tutor(cls) -> BoothTutor:
        return BoothTutor()

    def lesson_plan(self) -> LessonPlan:
        return lesson_plan(self)

    def talking_point(self) -> Position:
        return {"draw": 1, "number": 0.55}

    # Speed

    def simulator(self, lineup: Lineup) -> StoppingSimulator:
        return StoppingSimulator(np.array([self.cutoffs(strategy) for strategy in lineup]))

    def opposition(self, entries: Counter[str]) -> BoothOpposition:
        return BoothOpposition(self, entries)
