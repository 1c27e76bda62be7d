"""The coach's view of the pot: worths, words and pictures. A bet is worth the average of its two handovers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ..core.chart import Axis, Chart, Point, Series, SeriesKind, Tone, Unit
from ..core.messages import say, sentences
from ..core.rules import Action
from ..core.scale import TIE, WINS
from ..core.solver import Analysis, Counts
from ..core.tree import Tree
from ..core.workings import Workings
from . import chain, reasons, workings
from .chain import Policy
from .lap import Laps
from .lap_tree import lap_trees
from .state import PotView

CHANCE_TO_WIN = Axis(say("Chance to win"), 0, 1, Unit.PERCENT)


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
        self.risks = [1 - wins for wins in self.wins[seat]]
        self.laps = Laps(policies, seat)
        self.start = start
        self.target = len(self.handover) - 1
        self.handover_map = tuple(enumerate(self.handover))
        self._remembered_reason = lru_cache(maxsize=256)(self._reason)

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
        return reasons.walk_through(self.laps.of(view.table.pot, view.table.pot // 2), self.target)

    def explain(self, view: PotView, action: Action) -> str:
        return self._remembered_reason(view.table.pot, int(action))

    def _reason(self, pot: int, bet: int) -> str:
        if pot == 1:
            return say("With one chip in the pot, the only bet is 1, and the coin decides.")
        lap = self.laps.of(pot, bet)
        best_bets = self._best_bets(pot)
        if bet in best_bets:
            wins = WINS.quote(self._worth(pot, bet))
            worth = say("Betting {bet} wins {wins} in 100, and no bet beats that.", bet=bet, wins=wins)
            return sentences(worth, reasons.why_best(lap, self.laps, best_bets))
        best = best_bets[0]
        own, top = WINS.pair(self._worth(pot, bet), self._worth(pot, best))
        both = {"bet": bet, "own": own, "best": best, "top": top}
        worths = say("Betting {bet} wins {own} in 100, and betting {best} wins {top}.", **both)
        return sentences(worths, reasons.why_worse(lap, self.laps.of(pot, best), self.risks))

    def counts(self, view: PotView) -> Mapping[str, Counts]:
        laps = (self.laps.of(view.table.pot, int(bet)) for bet in self.values(view))
        by_bet = {str(lap.bet): {"returns": lap.returns, "last_chip": lap.last_chip} for lap in laps}
        return {"laps": Counts({"returns": say("Returns"), "last_chip": say("Last chip")}, by_bet)}

    def trees(self, view: PotView, action: Action) -> Sequence[Tree]:
        pot = view.table.pot
        if pot == 1:
            return ()
        bet = int(action)
        return lap_trees(self.laps, self.laps.of(pot, bet), self.laps.of(pot, self._best_bet(pot, bet)))

    def work_out(self, view: PotView, action: Action) -> Workings:
        pot = view.table.pot
        best = self._best_bet(pot, int(action))
        laps = [self.laps.of(pot, bet) for bet in dict.fromkeys((int(action), best))]
        parts = (*(workings.worth_part(lap, self.risks) for lap in laps), workings.RISKS)
        if pot == 1:
            return Workings(parts)
        rule_bets = self.laps.rule_bets(pot)
        ruled = best if best in rule_bets else rule_bets[0]
        cost = self._worth(pot, best) - self._worth(pot, ruled)
        return Workings(parts, workings.estimate(laps, self.laps.of(pot, ruled), rule_bets, cost))

    def pictures(self, view: PotView, action: Action) -> Sequence[Chart]:
        pot = view.table.pot
        bet = int(action)
        return () if pot == 1 else (self.bets_chart(pot, bet),)

    def bets_chart(self, pot: int, bet: int) -> Chart:
        """A bar for the worth of every bet at this pot, with `bet` marked."""
        worths = [(other, self._worth(pot, other)) for other in range(1, pot + 1)]
        top = max(worth for _, worth in worths)
        own, best = WINS.pair(self._worth(pot, bet), top)
        series = (
            Series(say("Other bets"), SeriesKind.BARS, [point for point in worths if point[1] < top - TIE], Tone.MUTED),
            Series(say("Best"), SeriesKind.BARS, [point for point in worths if point[1] >= top - TIE], Tone.BEST),
            Series(say("Bet {bet}", bet=bet), SeriesKind.MARKER, (worths[bet - 1],), Tone.YOU),
        )
        wins = {"best": best, "bet": bet, "own": own}
        summary = say("Against these opponents the best bet wins {best} in 100, and a bet of {bet} wins {own}.", **wins)
        bets = Axis(say("Bet"), 0.5, pot + 0.5, Unit.WHOLE)
        return Chart(say("Every bet at a pot of {pot}", pot=pot), summary, bets, CHANCE_TO_WIN, series)

    def chord_chart(self, pot: int, bet: int) -> Chart:
        """The worth of handing over each pot, with the chords of `bet` and of the best bet drawn across it."""
        best = self._best_bet(pot, bet)
        chord = self.chord(pot, bet)
        best_chord = self.chord(pot, best)
        reach = min(2 * pot + 1, max(self.target, chord[1][0], best_chord[1][0]))
        beyond = [(reach, 1.0)] if reach > self.target else []
        series = [Series(say("Each pot"), SeriesKind.LINE, [*self.handover_map[: int(reach) + 1], *beyond], Tone.MUTED)]
        if best != bet:
            series += [
                Series(say("Bet {bet}", bet=best), SeriesKind.DASHED, best_chord, Tone.BEST),
                Series("", SeriesKind.DOTS, best_chord, Tone.BEST),
            ]
        series += [
            Series(say("Bet {bet}", bet=bet), SeriesKind.LINE, chord, Tone.YOU),
            Series("", SeriesKind.DOTS, chord, Tone.YOU),
            Series("", SeriesKind.MARKER, ((pot, self._worth(pot, bet)),), Tone.YOU),
        ]
        pots = {"tails": pot - bet, "heads": pot + bet}
        summary = say("Tails leaves {tails} and heads makes {heads}. The bet is worth the average of the two.", **pots)
        axis = Axis(say("Pot handed over"), 0, reach, Unit.WHOLE)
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
        best_bets = self._best_bets(pot)
        return preferred if preferred in best_bets else best_bets[0]

    def _best_bets(self, pot: int) -> list[int]:
        worths = {bet: self._worth(pot, bet) for bet in range(1, pot + 1)}
        enough = max(worths.values()) - TIE
        return [bet for bet, worth in worths.items() if worth >= enough]
