"""The booth as the product offers it: its rules, solver and teaching together."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from ..analysis.stopping_simulator import StoppingSimulator, TableSimulator
from ..assembly import StoppingGame
from ..core.messages import say
from ..core.positions import Position
from ..core.strategies import Lineup
from ..core.tables import is_table
from ..teaching.plans import LessonPlan
from ..teaching.presets import Preset
from .opponents import FUSSY, RINGMASTER
from .opposition import BoothOpposition
from .solved import SolvedBooth
from .table import steps
from .teaching.daily import DAILY_RULES
from .teaching.discovery import BoothDiscovery
from .teaching.lab import BoothLab
from .teaching.lesson import LESSON
from .teaching.plan import lesson_plan
from .teaching.run import BoothCourse
from .teaching.tutor import BoothTutor


@dataclass(frozen=True)
class Booth(SolvedBooth, StoppingGame):
    lesson = LESSON
    daily_rules = DAILY_RULES
    course = BoothCourse()
    discovery = BoothDiscovery()
    presets = (
        Preset(say("Crowded booth"), say("Five players, one winner"), {"players": 5}),
        Preset(say("Second thoughts"), say("Up to four draws each"), {"draws": 4}),
        Preset(say("Full house"), say("Ten players, three draws"), {"players": 10, "draws": 3}),
    )

    def guests(self) -> tuple[str, ...]:
        return RINGMASTER, FUSSY

    def lab(self) -> BoothLab:
        return BoothLab(self)

    @classmethod
    def tutor(cls) -> BoothTutor:
        return BoothTutor()

    def lesson_plan(self) -> LessonPlan:
        return lesson_plan(self)

    def talking_point(self) -> Position:
        return {"draw": 1, "number": 0.55}

    def simulator(self, lineup: Lineup) -> StoppingSimulator:
        if any(map(is_table, lineup)):
            return TableSimulator([list(map(steps, self.table(strategy))) for strategy in lineup])
        return StoppingSimulator(np.array([self.cutoffs(strategy) for strategy in lineup]))

    def opposition(self, entries: Counter[str]) -> BoothOpposition:
        return BoothOpposition(self, entries)
