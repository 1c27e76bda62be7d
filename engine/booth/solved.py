"""What each strategy is worth in the booth, and its equilibrium."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..core.fields import Field, FieldKind
from ..core.rules import Action
from ..core.solver import Patience, Solution, Solver
from ..core.stopping import Hands, HandView
from ..core.strategies import EQUILIBRIUM, Character, Lineup
from . import opponents, solver
from .analysis import BoothAnalysis
from .rules import KEEP, REDRAW, BoothRules
from .solver import Cutoffs, KeepCurve


@dataclass(frozen=True)
class SolvedBooth(BoothRules, Solver[Hands, HandView]):
    strategy_help = "Your cutoff is the lowest number that you keep."

    def roster(self) -> tuple[str, ...]:
        return opponents.ROSTER

    def cutoffs(self, strategy: str) -> Cutoffs:
        cutoffs = opponents.cutoffs_of(strategy, self.players, self.draws)
        if cutoffs is None:
            raise self.unknown_strategy("a cutoff such as cutoff-0.7")
        return cutoffs

    def character(self, strategy: str) -> Character:
        return opponents.character(strategy, self.cutoffs(strategy))

    def choose(self, strategy: str, view: HandView) -> Mapping[Action, float]:
        keeps = view.hand.stopped or view.hand.held >= self.cutoffs(strategy)[view.hand.turn - 1]
        return {KEEP if keeps else REDRAW: 1.0}

    def dial(self) -> Field:
        return opponents.CUTOFF

    def strategy_fields(self) -> tuple[Field, ...]:
        return tuple(
            Field(f"draw{draw}", f"Cutoff on draw {draw}", 0, 1, FieldKind.CHANCE) for draw in range(1, self.draws)
        )

    def strategy_from(self, values: Sequence[float]) -> str:
        return opponents.strategy_name(tuple(values))

    def strategy_values(self, strategy: str) -> Sequence[float]:
        cutoffs = self.cutoffs(strategy)
        return tuple(round(cutoff, 3) for cutoff in cutoffs) if strategy in self.roster() else cutoffs

    def name_strategy(self, strategy: str) -> str:
        cutoffs = [
            f"{cutoff:.3f}" if strategy in self.roster() else f"{cutoff:.6g}" for cutoff in self.cutoffs(strategy)
        ]
        return "cutoff " + ", ".join(opponents.condensed(cutoffs))

    def worths(self, lineup: Lineup) -> tuple[float, ...]:
        worths = {
            strategy: solver.follow(KeepCurve(self._rivals(lineup, seat)), self.cutoffs(strategy)).worths[0]
            for strategy, seat in {strategy: seat for seat, strategy in enumerate(lineup)}.items()
        }
        return tuple(worths[strategy] for strategy in lineup)

    def gap(self, strategy: str) -> float:
        return solver.gap(self.cutoffs(strategy), self.players)

    def solve(self, patience: Patience | None = None) -> Solution:
        cutoffs = self.cutoffs(EQUILIBRIUM)
        rows = [(str(draw), f"{cutoff:.6f} or more") for draw, cutoff in enumerate(cutoffs, 1)]
        worths = self.worths((EQUILIBRIUM,) * self.players)
        table = (*rows, (str(self.draws), "anything"))
        return Solution(list(cutoffs), worths, self.gap(EQUILIBRIUM), ("Draw", "Keep"), table)

    def build_analysis(self, lineup: Lineup, seat: int) -> BoothAnalysis:
        return BoothAnalysis(self._rivals(lineup, seat), self.draws)

    def _rivals(self, lineup: Lineup, seat: int) -> list[Cutoffs]:
        return [self.cutoffs(strategy) for other, strategy in enumerate(lineup) if other != seat]
