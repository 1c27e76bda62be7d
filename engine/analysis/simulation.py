"""Many rounds at once, seeded, with the running estimate beside the exact worth."""

from dataclasses import dataclass

import numpy as np

from ..core.arrays import Floats
from ..core.chart import Axis, Chart, Series, SeriesKind, Tone, Unit
from ..core.fields import Field
from ..core.figures import percent
from ..core.messages import say, say_count
from ..core.scale import Scale
from ..core.strategies import Lineup
from .measurable import AnyMeasurable

ROUNDS = Field("rounds", say("Rounds"), 10, 1_000_000)
SEED = Field("seed", say("Seed"), 0, 999_999_999)
MOST_MOVES = 30_000_000
"""The cap on work. It is applied to the expected length of a round, as cutting long rounds short would bias them."""
BATCH = 20_000
CHECKPOINTS = 120


@dataclass(frozen=True)
class Simulation:
    """`estimates[seat, k]` is the mean after `counts[k]` rounds, and `reaches` the half-width of its 95% band."""

    scale: Scale
    asked: int
    exact: tuple[float, ...]
    counts: list[int]
    estimates: Floats
    reaches: Floats

    @property
    def rounds(self) -> int:
        return self.counts[-1]

    @property
    def means(self) -> tuple[float, ...]:
        return tuple(self.estimates[:, -1].tolist())

    @property
    def margins(self) -> tuple[float, ...]:
        return tuple(self.reaches[:, -1].tolist())

    def chart(self, seat: int = 0) -> Chart:
        """One seat's estimate and its band, closing in on the exact worth."""
        exact = self.exact[seat]
        scale = self.scale
        estimates = self.estimates[seat]
        reaches = self.reaches[seat]
        lows, highs = estimates - reaches, estimates + reaches
        if not scale.cash:
            lows, highs = lows.clip(0, 1), highs.clip(0, 1)
        line, lower, upper = (list(zip(self.counts, row.tolist(), strict=True)) for row in (estimates, lows, highs))
        series = (
            Series(say("{confidence} band", confidence=percent(0.95)), SeriesKind.BAND, lower + upper[::-1]),
            Series(say("Estimate"), SeriesKind.LINE, line),
            Series(say("Exact"), SeriesKind.DASHED, ((self.counts[0], exact), (self.rounds, exact)), Tone.BEST),
        )
        low, high = min(exact, float(lows.min())), max(exact, float(highs.max()))
        worth = Axis(
            say("Average winnings") if scale.cash else say("Share of wins"),
            low,
            high,
            Unit.CASH if scale.cash else Unit.PERCENT,
        )
        digits = scale.digits + 1
        summary = say_count(
            "After {count} round the estimate is {estimate}, give or take {margin}. The exact figure is {exact}.",
            "After {count} rounds the estimate is {estimate}, give or take {margin}. The exact figure is {exact}.",
            self.rounds,
            estimate=scale.show(self.means[seat], digits),
            margin=scale.figure(self.margins[seat], digits),
            exact=scale.show(exact, digits),
        )
        played = Axis(say("Rounds played"), self.counts[0], self.rounds, Unit.WHOLE, log=True)
        return Chart(say("The estimate closes in"), summary, played, worth, series)


def simulate(game: AnyMeasurable, lineup: Lineup, rounds: int, seed: int) -> Simulation:
    """Plays `rounds` rounds, or as many as the cap on work allows. The same seed gives the same run."""
    simulator = game.simulator(lineup)
    random = np.random.default_rng(seed)
    allowed = min(rounds, max(int(ROUNDS.low), int(MOST_MOVES / simulator.moves_per_round)))
    counts = np.unique(np.geomspace(1 if allowed < 1000 else 10, allowed, CHECKPOINTS).round().astype(int))
    sums = np.zeros((2, game.seats, len(counts)))
    for done in range(0, allowed, BATCH):
        payoffs = simulator.play(min(BATCH, allowed - done), random)
        # The stretches between checkpoints that this batch touches, and where each begins in it.
        first, last = np.searchsorted(counts, [done + 1, done + payoffs.shape[1]])
        starts = [0, *(counts[first:last] - done)]
        for power, terms in enumerate((payoffs, payoffs * payoffs)):
            sums[power, :, first : last + 1] += np.add.reduceat(terms, starts, axis=1)
    sums = sums.cumsum(axis=2)
    means = sums[0] / counts
    # One imagined extreme result keeps the band honest while the first few rounds mostly agree.
    variances = (sums[1] - counts * means**2 + game.scale.span**2) / counts
    return Simulation(
        game.scale, rounds, game.worths(lineup), counts.tolist(), means, 1.96 * np.sqrt(variances / counts)
    )
