"""What each strategy is worth in the booth, and its equilibrium."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..core.fields import Field, FieldKind
from ..core.messages import Figure, listed, say
from ..core.rules import Action
from ..core.solver import Patience, Solution, Solver
from ..core.stopping import Hands, HandView
from ..core.strategies import EQUILIBRIUM, Character, Choose, Lineup
from ..core.tables import is_table, name_table
from . import opponents, solver
from .analysis import BoothAnalysis
from .rules import KEEP, BoothRules
from .solver import Cutoffs, KeepCurve
from .table import Keeping, KeepTable, keep_chance, redraw_chance, trace


@dataclass(frozen=True)
class SolvedBooth(BoothRules, Solver[Hands, HandView]):
    strategy_help = say("Your cutoff is the lowest number that you keep.")

    def roster(self) -> tuple[str, ...]:
        return opponents.ROSTER

    def table(self, strategy: str) -> KeepTable:
        """Exactly what the strategy keeps. Raises InputError for a name that means nothing."""
        table = opponents.table_of(strategy, self.players, self.draws)
        if table is None:
            raise self.unknown_strategy(say("a cutoff such as cutoff-0.7"))
        return table

    def cutoffs(self, strategy: str) -> Cutoffs:
        """The strategy's cutoffs. For a table they only come close: they draw again as often as it does."""
        return tuple(map(redraw_chance, self.table(strategy)))

    def character(self, strategy: str) -> Character:
        return opponents.character(strategy, self.table(strategy))

    def choose(self, strategy: str, view: HandView) -> Mapping[Action, float]:
        hand = view.hand
        return self.stopping_with(1.0 if hand.stopped else keep_chance(self.table(strategy)[hand.turn - 1], hand.held))

    def tabulate(self, choose: Choose) -> str:
        """The name of what `choose` keeps on each draw.

        Each switch is placed to 12 decimals. An interval narrower than 0.001 may be missed, and a chance that varies
        smoothly becomes steps 0.001 wide.
        """

        def keeping(draw: int) -> Keeping:
            return trace(lambda number: choose({"draw": draw, "number": number}).get(KEEP, 0.0))

        return opponents.strategy_name(tuple(map(keeping, range(1, self.draws))))

    def best_reply(self, lineup: Lineup, seat: int) -> str:
        return opponents.strategy_name(solver.best_reply(KeepCurve(self._rivals(lineup, seat)), self.draws).cutoffs)

    def dial(self) -> Field:
        return opponents.CUTOFF

    def strategy_fields(self) -> tuple[Field, ...]:
        return tuple(
            Field(f"draw{draw}", say("Cutoff on draw {draw}", draw=draw), 0, 1, FieldKind.CHANCE)
            for draw in range(1, self.draws)
        )

    def strategy_from(self, values: Sequence[float]) -> str:
        return opponents.strategy_name(tuple(values))

    def strategy_values(self, strategy: str) -> Sequence[float]:
        cutoffs = self.cutoffs(strategy)
        is_typed = strategy not in self.roster() and not is_table(strategy)
        return cutoffs if is_typed else tuple(round(cutoff, 3) for cutoff in cutoffs)

    def name_strategy(self, strategy: str) -> str:
        if is_table(strategy):
            return name_table(strategy)
        digits = ".3f" if strategy in self.roster() else ".6g"
        cutoffs = [Figure(format(cutoff, digits)) for cutoff in self.cutoffs(strategy)]
        return say("cutoff {cutoffs}", cutoffs=listed(opponents.condensed(cutoffs), ","))

    def worths(self, lineup: Lineup) -> tuple[float, ...]:
        worths = {
            strategy: solver.table_worths(KeepCurve(self._rivals(lineup, seat)), self.table(strategy))[0]
            for strategy, seat in {strategy: seat for seat, strategy in enumerate(lineup)}.items()
        }
        return tuple(worths[strategy] for strategy in lineup)

    def gap(self, strategy: str) -> float:
        return solver.gap(self.table(strategy), self.players)

    def solve(self, patience: Patience | None = None) -> Solution:
        cutoffs = self.cutoffs(EQUILIBRIUM)
        rows = [(str(draw), say("{cutoff:.6f} or more", cutoff=cutoff)) for draw, cutoff in enumerate(cutoffs, 1)]
        worths = self.worths((EQUILIBRIUM,) * self.players)
        table = (*rows, (str(self.draws), say("anything")))
        return Solution(list(cutoffs), worths, self.gap(EQUILIBRIUM), (say("Draw"), say("Keep")), table)

    def build_analysis(self, lineup: Lineup, seat: int) -> BoothAnalysis:
        return BoothAnalysis(self._rivals(lineup, seat), self.draws)

    def _rivals(self, lineup: Lineup, seat: int) -> list[KeepTable]:
        return [self.table(strategy) for other, strategy in enumerate(lineup) if other != seat]
