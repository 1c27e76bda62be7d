"""The coach's view of the pot: worths, words and pictures. A bet is worth the average of its two handovers."""

from collections.abc import Sequence

from ..core.chart import Axis, Chart, Point, Series
from ..core.rules import Action
from ..core.scale import TIE, WINS
from ..core.solver import Analysis
from . import chain
from .chain import Policy
from .state import PotView

CHANCE_TO_WIN = Axis("Chance to win", 0, 1, "percent")


class PotAnalysis(Analysis[PotView]):
    def __init__(self, policies: Sequence[Policy], seat: int, start: int) -> None:
        self.wins: list[list[float]] = chain.best_reply(policies, seat).wins.tolist()
        self.handover: list[float] = self.wins[(seat + 1) % len(policies)]
        self.start, self.target = start, len(self.handover) - 1
        self.handover_map = tuple(enumerate(self.handover))

    @property
    def start_worth(self) -> float:
        return self.wins[0][self.start]

    def values(self, view: PotView) -> dict[Action, float]:
        return {str(bet): self._worth(view.table.pot, bet) for bet in range(1, view.table.pot + 1)}

    def waiting_worth(self, view: PotView) -> float:
        return self.wins[view.table.mover][view.table.pot]

    def chord(self, pot: int, bet: int) -> tuple[Point, Point]:
        """The tails pot and the heads pot, each with its worth. Heads may overshoot the target."""
        return self.handover_map[pot - bet], (pot + bet, self.handover[min(pot + bet, self.target)])

    def nudge(self, view: PotView) -> str:
        if view.table.pot == 1:
            return "With one chip in the pot, how many different bets are there?"
        return "Every bet hands the next player one of two pots. Which pots are awkward for them, and safe for you?"

    def explain(self, view: PotView, action: Action) -> str:
        pot, bet = view.table.pot, int(action)
        if pot == 1:
            return "With one chip in the pot, the only bet is 1, and the coin decides."
        best = self._best_bet(pot, bet)
        if best == bet:
            worth = WINS.quote(self._worth(pot, bet))
            return f"Out of 100 games, betting {bet} wins {worth}, and no bet beats that. {self._outcomes(pot, bet)}."
        own, top = WINS.pair(self._worth(pot, bet), self._worth(pot, best))
        counts = f"Out of 100 games, betting {bet} wins {own} and betting {best} wins {top}."
        return f"{counts} {self._contrast(pot, bet, best)}."

    def _outcomes(self, pot: int, bet: int) -> str:
        (tails, if_tails), (heads, if_heads) = self.chord(pot, bet)
        after_tails = f"{WINS.quote(if_tails)} after tails (pot {tails})"
        if heads >= self.target:
            return f"Heads wins at once, and the bet still wins {after_tails}"
        return f"It wins {WINS.quote(if_heads)} after heads (pot {heads}) and {after_tails}"

    def _contrast(self, pot: int, bet: int, best: int) -> str:
        if bet == pot:
            return "Bet it all, and one tails loses the game"
        own, better = f"{pot - bet} or {pot + bet}", f"{pot - best} or {pot + best}"
        if pot + min(bet, best) >= self.target:
            return f"Both win on heads, but on tails {pot - best} is a safer pot to hand over than {pot - bet}"
        if pot + best >= self.target:
            return f"Betting {best} wins at once on heads, while {bet} hands over a pot of {own}"
        if pot + bet >= self.target:
            return f"Going for the finish risks a pot of {pot - bet}; handing over {better} is safer"
        return f"Handing over a pot of {better} is safer on average than {own}"

    def pictures(self, view: PotView, action: Action) -> Sequence[Chart]:
        pot, bet = view.table.pot, int(action)
        return () if pot == 1 else (self.bets_chart(pot, bet), self.chord_chart(pot, bet))

    def bets_chart(self, pot: int, bet: int) -> Chart:
        worths = [(other, self._worth(pot, other)) for other in range(1, pot + 1)]
        top = max(worth for _, worth in worths)
        own, best = WINS.pair(self._worth(pot, bet), top)
        series = (
            Series("Other bets", "bars", [point for point in worths if point[1] < top - TIE], "muted"),
            Series("Best", "bars", [point for point in worths if point[1] >= top - TIE], "best"),
            Series(f"Bet {bet}", "marker", (worths[bet - 1],), "you"),
        )
        summary = f"Against these opponents the best bet wins {best} in 100, and a bet of {bet} wins {own}."
        return Chart(
            f"Every bet at a pot of {pot}", summary, Axis("Bet", 0.5, pot + 0.5, "whole"), CHANCE_TO_WIN, series
        )

    def chord_chart(self, pot: int, bet: int) -> Chart:
        best = self._best_bet(pot, bet)
        chord, best_chord = self.chord(pot, bet), self.chord(pot, best)
        reach = min(2 * pot + 1, max(self.target, chord[1][0], best_chord[1][0]))
        beyond = [(reach, 1.0)] if reach > self.target else []
        series = [Series("Each pot", "line", [*self.handover_map[: int(reach) + 1], *beyond], "muted")]
        if best != bet:
            series += [Series(f"Bet {best}", "dashed", best_chord, "best"), Series("", "dots", best_chord, "best")]
        series += [
            Series(f"Bet {bet}", "line", chord, "you"),
            Series("", "dots", chord, "you"),
            Series("", "marker", ((pot, self._worth(pot, bet)),), "you"),
        ]
        summary = f"Tails leaves {pot - bet} and heads makes {pot + bet}. The bet is worth the average of the two."
        axis = Axis("Pot handed over", 0, reach, "whole")
        return Chart("The two pots that a bet can hand over", summary, axis, CHANCE_TO_WIN, series)

    def _worth(self, pot: int, bet: int) -> float:
        return (self.handover[pot - bet] + self.handover[min(pot + bet, self.target)]) / 2

    def _best_bet(self, pot: int, preferred: int) -> int:
        """`preferred` if it ties for best, else the smallest best bet."""
        enough = max(self._worth(pot, bet) for bet in range(1, pot + 1)) - TIE
        return next(bet for bet in (preferred, *range(1, pot + 1)) if self._worth(pot, bet) >= enough)
