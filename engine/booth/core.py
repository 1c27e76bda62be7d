"""The booth: keep a random number or draw again. The highest kept number wins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.booth import opponents, solver
from engine.booth.analysis import KEEP, REDRAW, BoothAnalysis, show_number
from engine.booth.solver import Cutoffs, KeepCurve
from engine.deal import Chance, Deal
from engine.fields import Field
from engine.protocol import EQUILIBRIUM, Action, Character, Lineup, Patience, Position, Solution
from engine.stopping import HandView, StoppingGame


@dataclass(frozen=True)
class BoothCore(StoppingGame):
    players: int = 2
    draws: int = 2

    key = "booth"
    title = "The booth"
    tagline = "Keep your number, or risk it on a new one?"
    rule_fields = (Field("players", "Players", 2, 10), Field("draws", "Draws", 2, 10))
    stop, go_on = KEEP, REDRAW

    @property
    def seats(self) -> int:
        return self.players

    @property
    def turns(self) -> int:
        return self.draws

    def describe(self) -> str:
        again = "a second draw, which you must keep" if self.draws == 2 else f"another, up to {self.draws} draws in all"
        rivals = "Your rival does" if self.players == 2 else f"Your {self.players - 1} rivals do"
        return (
            f"Press the button for a random number from 0 to 1. Keep it, or swap it for {again}. "
            f"{rivals} the same, unseen. The {'higher' if self.players == 2 else 'highest'} number wins."
        )

    def draw(self, seat: int, turn: int, deal: Deal) -> float:
        return deal.draw(Chance(f"seat {seat + 1} draw {turn}"))

    def name_actions(self, actions: Sequence[Action]) -> str:
        return " or ".join("keep" if action == KEEP else "draw again" for action in actions)

    def position_fields(self) -> tuple[Field, ...]:
        return Field("draw", "The draw", 1, self.draws), Field("number", "The number", 0, 1, "chance")

    def show(self, number: float, digits: int = 3) -> str:
        return show_number(number) if digits == 3 else f"{number:.{digits}f}"

    def name_position(self, position: Position) -> str:
        return f"{show_number(position['number'])} on draw {position['draw']}"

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
