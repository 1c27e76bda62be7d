"""A lap's counts in words: as ways where all are equally likely, and otherwise out of 100."""

from collections.abc import Collection

from ..core.figures import number
from ..core.messages import listed, say, say_count
from ..core.scale import WINS
from .lap import LAST_CHIP_WEIGHT, Lap

MOST_COINS_COUNTED = 6
MOST_POTS_NAMED = 5


class Counting:
    """One way to write the counts of all these laps, so that they can be compared."""

    def __init__(self, *laps: Lap) -> None:
        self.in_ways = all(lap.even and lap.coins <= MOST_COINS_COUNTED for lap in laps)
        self.total = laps[0].ways if self.in_ways else 100

    def count(self, chance: float) -> str:
        return number(chance * self.total) if self.in_ways else WINS.quote(chance, 0)

    def pair(self, first: float, second: float) -> tuple[str, str]:
        """Two counts that look equal only if they are."""
        return (self.count(first), self.count(second)) if self.in_ways else WINS.pair(first, second)

    def danger(self, lap: Lap) -> str:
        return number(lap.score * self.total)

    def danger_sum(self, lap: Lap) -> str:
        """Such as "7 + 2 × 4 = 15". It is right as it is printed."""
        digits = 0 if self.in_ways else 1
        returns = round(lap.returns * self.total, digits)
        last_chips = round(lap.last_chip * self.total, digits)
        return say(
            "{returns} + {weight} × {last_chips} = {danger}",
            returns=number(returns, digits),
            weight=LAST_CHIP_WEIGHT,
            last_chips=number(last_chips, digits),
            danger=number(returns + LAST_CHIP_WEIGHT * last_chips, digits),
        )

    def share(self, count: str) -> str:
        """Such as "4 of 8 ways" or "43 of 100 laps"."""
        if self.in_ways:
            return say("{count} of {ways} ways", count=count, ways=self.total)
        return say("{count} of 100 laps", count=count)

    def both_counts(self, lap: Lap) -> str:
        if not lap.returns:
            return say("The game always ends before the pot comes back.")
        returns = self.share(self.count(lap.returns))
        if not lap.last_chip:
            return say("The pot comes back in {returns}, and never as the last chip.", returns=returns)
        counts = {"returns": returns, "last": self.count(lap.last_chip)}
        return say("The pot comes back in {returns}, and as the last chip in {last}.", **counts)


def name_pots(pots: Collection[int]) -> str:
    if len(pots) <= MOST_POTS_NAMED:
        return listed(sorted(pots), "or")
    span = {"low": min(pots), "high": max(pots)}
    return say_count("{count} pot from {low} to {high}", "one of {count} pots from {low} to {high}", len(pots), **span)
