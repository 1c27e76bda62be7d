"""The coach's view of the game: worths, words and the picture."""

from dataclasses import dataclass

from engine.core.chart import Axis, Chart, Series
from engine.core.messages import say
from engine.core.solver import Analysis

from .rules import CALLS, HiLoRules, worth


@dataclass(frozen=True)
class HiLoAnalysis(Analysis):
    """`best` is the chance of a right call with perfect play, and `rival` is the other seat's."""

    rules: HiLoRules
    best: float
    rival: float

    @property
    def start_worth(self):
        return worth(self.best, self.rival)

    def values(self, view):
        return {call: worth(chance, self.rival) for call, chance in self.rules.chances(view.face).items()}

    def waiting_worth(self, view):
        return worth(view.right, self.rival)

    def explain(self, view, action):
        above = self.rules.sides - view.face
        return say(
            "Faces above {face}: {above}. Faces below: {below}.", face=view.face, above=above, below=view.face - 1
        )

    def nudge(self, view):
        return say("On which side are there more faces?")

    def pictures(self, view, action):
        across = Axis(say("Call"), 0.5, 2.5, names=tuple(CALLS.values()))
        up = Axis(say("Chance to win"), 0, 1, "percent")
        bars = Series("", "bars", list(enumerate(self.values(view).values(), 1)))
        return [Chart(say("Each call."), say("The taller bar wins more often."), across, up, [bars])]
