"""The strategies, and what each is worth."""

from dataclasses import dataclass

from engine.core.messages import say
from engine.core.solver import Solution, Solver
from engine.core.strategies import EQUILIBRIUM, Character

from .analysis import HiLoAnalysis
from .rules import CALLS, HIGHER, HiLoRules, worth

OPTIMIST = "optimist"
CHARACTERS = {
    EQUILIBRIUM: Character(EQUILIBRIUM, say("Ada"), "glasses", say("Calls the side with more faces.")),
    OPTIMIST: Character(OPTIMIST, say("Sunny"), "cap", say("Always calls higher.")),
}


@dataclass(frozen=True)
class SolvedHiLo(HiLoRules, Solver):
    def roster(self):
        return tuple(CHARACTERS)

    def character(self, strategy):
        if strategy not in CHARACTERS:
            raise self.unknown_strategy()
        return CHARACTERS[strategy]

    def choose(self, strategy, view):
        return {self._call(strategy, view.face): 1.0}

    def worths(self, lineup):
        first, second = map(self._success, lineup)
        return worth(first, second), worth(second, first)

    def gap(self, strategy):
        return max(max(self.chances(face).values()) - self._chance(strategy, face) for face in self._faces) / 2

    def solve(self, patience=None):
        calls = {str(face): self._call(EQUILIBRIUM, face) for face in self._faces}
        worths = self.worths((EQUILIBRIUM, EQUILIBRIUM))
        rows = tuple((face, CALLS[call]) for face, call in calls.items())
        return Solution(calls, worths, self.gap(EQUILIBRIUM), (say("Face"), say("Call")), rows)

    def build_analysis(self, lineup, seat):
        return HiLoAnalysis(self, self._success(EQUILIBRIUM), self._success(lineup[1 - seat]))

    @property
    def _faces(self):
        return range(1, self.sides + 1)

    def _call(self, strategy, face):
        return HIGHER if strategy == OPTIMIST else max(CALLS, key=self.chances(face).get)

    def _chance(self, strategy, face):
        return self.chances(face)[self._call(strategy, face)]

    def _success(self, strategy):
        return sum(self._chance(strategy, face) for face in self._faces) / self.sides
