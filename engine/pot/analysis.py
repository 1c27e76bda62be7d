"""The coach's view of the pot: worths, words and pictures. A bet is worth the average of its two handovers."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..core.chart import Axis, Chart, Point, Series
from ..core.messages import say, sentences
from ..core.rules import Action
from ..core.scale import TIE, WINS
from ..core.solver import Analysis
from . import chain
from .chain import Policy
from .lap import Laps
from .state import PotView

CHANCE_TO_WIN = Axis(say("Chance to win"), 0, 1, "percent")


@dataclass(frozen=True)
class Midpoint:
    """The working: the two pots that a bet can hand over, the chance to win after each, and their average."""

    tails: float
    if_tails: float
    heads: float
    if_heads: float
    worth: float


class PotAnalysis(Analysis[PotView]):
    """The prospects of `seat` against the other seats' policies, from a pot of `start`."""

    def __init__(self, policies: Sequence[Policy], seat: int, start: int) -> None:
        self.wins: list[list[float]] = chain.best_reply(policies, seat).wins.tolist()
        self.handover: list[float] = self.wins[(seat + 1) % len(policies)]
        self.laps = Laps(policies, seat)
        self.start = start
        self.target = len(self.handover) - 1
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
            return say("With one chip in the pot, how many different bets are there?")
        return say(
            "Every bet hands the next player one of two pots. Which pots are awkward for them, and safe for you?"
        )

    def explain(self, view: PotView, action: Action) -> str:
        pot = view.table.pot
        bet = int(action)
        if pot == 1:
            return say("With one chip in the pot, the only bet is 1, and the coin decides.")
        best = self._best_bet(pot, bet)
        if best == bet:
            wins = WINS.quote(self._worth(pot, bet))
            counts = say("Out of 100 games, betting {bet} wins {wins}, and no bet beats that.", bet=bet, wins=wins)
            return sentences(counts, self._outcomes(pot, bet))
        own, top = WINS.pair(self._worth(pot, bet), self._worth(pot, best))
        both = {"bet": bet, "own": own, "best": best, "top": top}
        counts = say("Out of 100 games, betting {bet} wins {own} and betting {best} wins {top}.", **both)
        return sentences(counts, self._contrast(pot, bet, best))

    def _outcomes(self, pot: int, bet: int) -> str:
        (tails, if_tails), (heads, if_heads) = self.chord(pot, bet)
        after_tails = {"tails": tails, "if_tails": WINS.quote(if_tails)}
        if heads >= self.target:
            return say(
                "Heads wins at once, and the bet still wins {if_tails} after tails (pot {tails}).", **after_tails
            )
        return say(
            "It wins {if_heads} after heads (pot {heads}) and {if_tails} after tails (pot {tails}).",
            heads=heads,
            if_heads=WINS.quote(if_heads),
            **after_tails,
        )

    def _contrast(self, pot: int, bet: int, best: int) -> str:
        if bet == pot:
            return say("Bet it all, and one tails loses the game.")
        if pot + min(bet, best) >= self.target:
            tails = {"better": pot - best, "own": pot - bet}
            return say("Both win on heads, but on tails {better} is a safer pot to hand over than {own}.", **tails)
        own = say("{tails} or {heads}", tails=pot - bet, heads=pot + bet)
        if pot + best >= self.target:
            bets = {"best": best, "bet": bet}
            return say("Betting {best} wins at once on heads, while {bet} hands over a pot of {own}.", own=own, **bets)
        better = say("{tails} or {heads}", tails=pot - best, heads=pot + best)
        if pot + bet >= self.target:
            pots = {"tails": pot - bet, "better": better}
            return say("Going for the finish risks a pot of {tails}; handing over {better} is safer.", **pots)
        return say("Handing over a pot of {better} is safer on average than {own}.", better=better, own=own)

    def pictures(self, view: PotView, action: Action) -> Sequence[Chart]:
        pot = view.table.pot
        bet = int(action)
        return () if pot == 1 else (self.bets_chart(pot, bet), self.chord_chart(pot, bet))

    def bets_chart(self, pot: int, bet: int) -> Chart:
        """A bar for the worth of every bet at this pot, with `bet` marked."""
        worths = [(other, self._worth(pot, other)) for other in range(1, pot + 1)]
        top = max(worth for _, worth in worths)
        own, best = WINS.pair(self._worth(pot, bet), top)
        series = (
            Series(say("Other bets"), "bars", [point for point in worths if point[1] < top - TIE], "muted"),
            Series(say("Best"), "bars", [point for point in worths if point[1] >= top - TIE], "best"),
            Series(say("Bet {bet}", bet=bet), "marker", (worths[bet - 1],), "you"),
        )
        wins = {"best": best, "bet": bet, "own": own}
        summary = say("Against these opponents the best bet wins {best} in 100, and a bet of {bet} wins {own}.", **wins)
        bets = Axis(say("Bet"), 0.5, pot + 0.5, "whole")
        return Chart(say("Every bet at a pot of {pot}", pot=pot), summary, bets, CHANCE_TO_WIN, series)

    def chord_chart(self, pot: int, bet: int) -> Chart:
        """The worth of handing over each pot, with the chords of `bet` and of the best bet drawn across it."""
        best = self._best_bet(pot, bet)
        chord = self.chord(pot, bet)
        best_chord = self.chord(pot, best)
        reach = min(2 * pot + 1, max(self.target, chord[1][0], best_chord[1][0]))
        beyond = [(reach, 1.0)] if reach > self.target else []
        series = [Series(say("Each pot"), "line", [*self.handover_map[: int(reach) + 1], *beyond], "muted")]
        if best != bet:
            series += [
                Series(say("Bet {bet}", bet=best), "dashed", best_chord, "best"),
                Series("", "dots", best_chord, "best"),
            ]
        series += [
            Series(say("Bet {bet}", bet=bet), "line", chord, "you"),
            Series("", "dots", chord, "you"),
            Series("", "marker", ((pot, self._worth(pot, bet)),), "you"),
        ]
        pots = {"tails": pot - bet, "heads": pot + bet}
        summary = say("Tails leaves {tails} and heads makes {heads}. The bet is worth the average of the two.", **pots)
        axis = Axis(say("Pot handed over"), 0, reach, "whole")
        return Chart(say("The two pots that a bet can hand over"), summary, axis, CHANCE_TO_WIN, series)

    def working(self, view: PotView, action: Action) -> Midpoint:
        pot = view.table.pot
        bet = int(action)
        tails, heads = self.chord(pot, bet)
        return Midpoint(*tails, *heads, self._worth(pot, bet))

    def _worth(self, pot: int, bet: int) -> float:
        return (self.handover[pot - bet] + self.handover[min(pot + bet, self.target)]) / 2

    def _best_bet(self, pot: int, preferred: int) -> int:
        """`preferred` if it ties for best, else the smallest best bet."""
        enough = max(self._worth(pot, bet) for bet in range(1, pot + 1)) - TIE
        return next(bet for bet in (preferred, *range(1, pot + 1)) if self._worth(pot, bet) >= enough)
