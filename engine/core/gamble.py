"""Giving up what is in hand, seen as a gamble: how often it does better or worse, and by how much."""

from dataclasses import dataclass

from .chart import Axis, Chart, Point, Series, SeriesKind, Tone, Unit
from .messages import say
from .scale import WINS, Scale

CLEAR_MARGIN = 0.15  # A chance this far from evens is reason enough, without weighing gain against loss.


@dataclass(frozen=True)
class Outcome:
    """One side of a gamble: its `chance`, and the `size` of the change, on average, when it comes."""

    chance: float
    size: float

    @staticmethod
    def totalling(total: float, chance: float) -> "Outcome":
        """The outcome whose chance × size is `total`."""
        return Outcome(chance, max(total, 0.0) / chance if chance else 0.0)


@dataclass(frozen=True)
class Gamble:
    """Going on is worth `in_hand`, plus chance × size for `better`, less the same for `worse`."""

    in_hand: float
    better: Outcome
    worse: Outcome
    scale: Scale

    def figures(self) -> dict[str, str]:
        """For a sentence: the chances `up` and `down` out of 100, and the `gain` and the `loss`."""
        gain = self.scale.quote(self.better.size, self._digits)
        return {
            "up": WINS.quote(self.better.chance, 0),
            "down": WINS.quote(self.worse.chance, 0),
            "gain": gain if self.scale.cash else say("{figure} wins", figure=gain),
            "loss": self.scale.quote(self.worse.size, self._digits),
        }

    def figures_favour(self, going_on: bool) -> bool:
        """Whether someone who multiplies out the rounded `figures` is led to this choice."""
        lead = self._as_read(self.better) - self._as_read(self.worse)
        return lead > 1e-9 if going_on else lead < -1e-9

    def chart(self, title: str, summary: str, stop: str) -> Chart:
        """Two blocks, as wide as their chances and as tall as their sizes. `stop` names the choice not to go on."""
        floor = self.in_hand - self.worse.size
        top = self.in_hand + self.better.size
        series = (
            Series(stop, SeriesKind.LINE, ((0, self.in_hand), (1, self.in_hand))),
            Series(say("Loss"), SeriesKind.BAND, self._block(0, self.worse.chance, floor), Tone.BAD),
            Series(say("Gain"), SeriesKind.BAND, self._block(1 - self.better.chance, 1, top), Tone.BEST),
        )
        if self.scale.cash:
            worth = Axis(say("Average winnings"), min(0, floor), self.scale.span + 1, Unit.CASH)
        else:
            worth = Axis(say("Chance to win"), 0, 1, Unit.PERCENT)
        return Chart(title, summary, Axis(say("How often"), 0, 1, Unit.PERCENT), worth, series)

    @property
    def _digits(self) -> int:
        small = min(self.better.size, self.worse.size) < 0.1
        return self.scale.digits if self.scale.cash or small else 0

    def _as_read(self, outcome: Outcome) -> float:
        return round(100 * outcome.chance) * round(outcome.size * self.scale.factor, self._digits)

    def _block(self, left: float, right: float, height: float) -> tuple[Point, ...]:
        return (left, self.in_hand), (right, self.in_hand), (right, height), (left, height)


def odds_are_clear(miss: float, going_on: bool) -> bool:
    """Whether `miss`, the chance that nothing higher is still to come, speaks plainly for this choice."""
    return (0.5 - miss if going_on else miss - 0.5) >= CLEAR_MARGIN
