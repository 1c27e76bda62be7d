"""The dice as the product offers it: its rules, solver and teaching together."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from ..analysis.stopping_simulator import StoppingSimulator, TableSimulator
from ..assembly import StoppingGame
from ..core.figures import money
from ..core.messages import say
from ..core.positions import Position
from ..core.strategies import Lineup
from ..core.tables import Row, Span, is_table
from ..teaching.plans import LessonPlan
from ..teaching.presets import Preset
from .opponents import GRABBER, SIX_CHASER
from .opposition import DiceOpposition
from .solved import SolvedDice
from .teaching.daily import DAILY_RULES
from .teaching.discovery import DiceDiscovery
from .teaching.lab import DiceLab
from .teaching.lesson import LESSON
from .teaching.plan import lesson_plan
from .teaching.run import DiceCourse
from .teaching.tutor import DiceTutor


@dataclass(frozen=True)
class Dice(SolvedDice, StoppingGame):
    lesson = LESSON
    daily_rules = DAILY_RULES
    course = DiceCourse()
    discovery = DiceDiscovery()
    presets = (
        Preset(say("Showdown"), say("Three rolls to beat a rival"), {"mode": "duel", "rolls": 3}),
        Preset(say("The big die"), say("Twenty sides, {fee} a reroll", fee=money(1, 0)), {"sides": 20, "cost": 1.0}),
        Preset(say("Now or never"), say("Only two rolls"), {"rolls": 2}),
    )

    def guests(self) -> tuple[str, ...]:
        return (GRABBER, SIX_CHASER) if self.sides == 6 else (GRABBER,)

    def lab(self) -> DiceLab:
        return DiceLab(self)

    @classmethod
    def tutor(cls) -> DiceTutor:
        return DiceTutor()

    def lesson_plan(self) -> LessonPlan:
        return lesson_plan(self)

    def talking_point(self) -> Position:
        return {"roll": 1, "face": self.sides - 1}

    def simulator(self, lineup: Lineup) -> StoppingSimulator:
        cost = None if self.contested else self.cost
        if any(map(is_table, lineup)):
            return TableSimulator([self._steps(strategy) for strategy in lineup], self.sides, cost)
        bars = [[(face - chance) / self.sides for face, chance in self.rule(strategy)] for strategy in lineup]
        return StoppingSimulator(np.array(bars), self.sides, cost)

    def opposition(self, entries: Counter[str]) -> DiceOpposition:
        return DiceOpposition(self, entries)

    def _steps(self, strategy: str) -> list[Row]:
        """For each roll, each face's stretch of 0 to 1 with the chance of banking it."""
        chances = (banked.chances(self.sides).tolist() for banked in self.table(strategy))
        return [
            tuple(Span(below / self.sides, (below + 1) / self.sides, chance) for below, chance in enumerate(banks))
            for banks in chances
        ]
