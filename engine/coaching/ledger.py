"""Where a result came from: worth at the start + luck − cost of decisions = result."""

from dataclasses import dataclass

from ..core.messages import say
from ..core.scale import TIE, Scale

NOTABLE_COST = 0.01


@dataclass(frozen=True)
class Ledger:
    """One seat's account of a round, or the sum of several, in payoffs."""

    start: float = 0.0
    luck: float = 0.0
    cost: float = 0.0
    result: float = 0.0

    def __add__(self, other: "Ledger") -> "Ledger":
        return Ledger(
            self.start + other.start, self.luck + other.luck, self.cost + other.cost, self.result + other.result
        )

    def figures(self, scale: Scale) -> tuple[str, str, str, str]:
        """The four entries as text. Luck absorbs the rounding, so that the sum on the page is right."""
        digits = self._digits(scale)
        shown = self._rounded(scale)
        return (
            scale.figure(shown.start, digits),
            scale.figure(shown.luck, digits, signed=True),
            scale.figure(-shown.cost, digits),
            scale.figure(shown.result, digits),
        )

    def skill_and_luck(self, scale: Scale) -> tuple[str, str]:
        """For a tally of rounds, in dollars or whole wins. They are rounded as in `figures`, so that the two agree."""
        if scale.cash:
            _, luck, skill, _ = self.figures(scale)
            return skill, luck
        return scale.total(-self.cost), scale.total(self._rounded(scale).luck)

    def _digits(self, scale: Scale) -> int:
        return min(scale.digits_apart(self.cost, 0), 4)

    def _rounded(self, scale: Scale) -> "Ledger":
        start, cost, result = (
            round(entry * scale.factor, self._digits(scale)) / scale.factor
            for entry in (self.start, self.cost, self.result)
        )
        return Ledger(start, result - start + cost, cost, result)

    def moral(self, scale: Scale) -> str:
        """Tells skill from luck in one round, above all when they point different ways."""
        share = self.cost / scale.span
        margin = (self.result - self.start) / scale.span
        if abs(margin) <= TIE:
            if share <= TIE:
                return say("Par for the game, and no choice cost you anything.")
            return say("Luck paid for your slips.")
        if share <= TIE:
            if margin > 0:
                return say("No choice cost you anything, and luck was on your side.")
            return say("No choice cost you anything. This one was just bad luck.")
        if share < NOTABLE_COST and margin > 0:
            return say("Nearly perfect play, and luck was on your side.")
        if share < NOTABLE_COST and -self.luck > self.cost:
            return say("Nearly perfect play. This one was mostly bad luck.")
        # Costs add up over a long round, and "140 wins in 100" would be nonsense.
        lost = say("more than a whole win") if share > 1 and not scale.cash else scale.amount(self.cost)
        if margin > 0:
            return say("It worked out, but only by luck: your choices gave away {lost}.", lost=lost)
        if self.luck >= -TIE * scale.span:
            return say("Luck was not to blame: your choices gave away {lost}.", lost=lost)
        return say("Luck was against you, and your choices gave away {lost} as well.", lost=lost)
