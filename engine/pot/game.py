"""The pot as the product offers it: its rules, solver and teaching together."""

from collections import Counter
from dataclasses import dataclass

from ..assembly import Game
from ..core.messages import say
from ..core.positions import Position
from ..core.strategies import Lineup
from ..teaching.plans import LessonPlan
from ..teaching.presets import Preset
from .opposition import PotOpposition
from .simulator import PotSimulator
from .solved import SolvedPot
from .state import PotState, PotView
from .teaching.daily import DAILY_RULES
from .teaching.lab import PotLab
from .teaching.lesson import LESSON
from .teaching.plan import lesson_plan
from .teaching.run import PotCourse
from .teaching.tutor import PotTutor


@dataclass(frozen=True)
class Pot(SolvedPot, Game[PotState, PotView]):
    lesson = LESSON
    daily_rules = DAILY_RULES
    course = PotCourse()
    presets = (
        Preset(say("Sudden death"), say("A tiny pot, racing to 12"), {"start": 4, "target": 12}),
        Preset(say("Head to head"), say("You and one rival"), {"players": 2}),
        Preset(say("Full table"), say("Six players, one loser"), {"players": 6}),
    )

    def lab(self) -> PotLab:
        return PotLab(self)

    @classmethod
    def tutor(cls) -> PotTutor:
        return PotTutor()

    def lesson_plan(self) -> LessonPlan:
        return lesson_plan(self)

    def talking_point(self) -> Position:
        return {"pot": self.start_pot}

    def simulator(self, lineup: Lineup) -> PotSimulator:
        return PotSimulator([self.policy(strategy) for strategy in lineup], self.start_pot)

    def opposition(self, entries: Counter[str]) -> PotOpposition:
        return PotOpposition(self, entries)
