"""The booth in the lab. Its exhibits move the first cutoff, and leave any later ones at the equilibrium."""

from collections.abc import Iterator, Sequence

from ...analysis.critique import Critique, Leak
from ...core.chart import Axis, Chart, Series
from ...core.fields import Field, FieldKind
from ...core.messages import listed
from ...core.scale import WINS, digits_apart
from ...core.strategies import EQUILIBRIUM, Lineup
from ...teaching.lab import Exhibit, Lab, Scene, worth_axis
from .. import opponents, solver
from ..analysis import BoothAnalysis
from ..solved import SolvedBooth
from ..solver import Cutoffs, KeepCurve

YOURS = Field("yours", "Your cutoff", 0, 1, FieldKind.CHANCE)
THEIRS = Field("theirs", "Rival's cutoff", 0, 1, FieldKind.CHANCE)
CUTOFFS = Axis("Lowest number to keep", 0, 1)
NUMBER_ITSELF = KeepCurve([()])
"""Against one rival who never redraws, keeping x wins with chance x. So this curve measures the average."""


class BoothLab(Lab):
    def __init__(self, game: SolvedBooth) -> None:
        self.game, self.balance = game, game.cutoffs(EQUILIBRIUM)
        self.later = " Later draws are played as in the equilibrium." if game.draws > 2 else ""

    def solution_words(self) -> str:
        fewer = " Settle for less as the draws run out." if self.game.draws > 2 else ""
        return f"Keep a first number of {self.balance[0]:.3f} or more.{fewer}"

    def solution_charts(self) -> Sequence[Chart]:
        analysis = self.game.build_analysis((EQUILIBRIUM,) * self.game.players, 0)
        cutoff, redraw = self.balance[0], analysis.plan.worths[1]
        series = (
            Series("Keep", "line", analysis.keep_line),
            Series("Draw again", "dashed", ((0, redraw), (1, redraw)), "second"),
            Series(f"Cutoff {cutoff:.3f}", "marker", ((cutoff, redraw),), "best"),
        )
        summary = f"At {cutoff:.3f}, keeping and drawing again both win {WINS.show(redraw)}."
        axes = Axis("First number", 0, 1), Axis("Chance to win", 0, 1, "percent")
        crossing = Chart("The cutoff is where the lines cross", summary, *axes, series)
        return crossing, self._by_draw() if self.game.draws > 2 else self._by_players()

    def _by_draw(self) -> Chart:
        for_average = solver.best_for_average(self.game.draws)
        series = (
            Series("Best for winning", "bars", list(enumerate(self.balance, 1)), "muted"),
            Series("Best for the average", "marker", list(enumerate(for_average, 1)), "you"),
        )
        across = Axis("Draw", 0.5, self.game.draws - 0.5, "whole")
        return Chart("Winning takes nerve", "Playing for the best average settles too soon.", across, CUTOFFS, series)

    def _by_players(self) -> Chart:
        players = self.game.rule_fields[0]
        counts = range(int(players.low), int(players.high) + 1)
        bars = [(count, solver.equilibrium(count, self.game.draws)[0]) for count in counts]
        across = Axis("Players", players.low - 0.5, players.high + 0.5, "whole")
        series = (
            Series("This game", "bars", [bar for bar in bars if bar[0] == self.game.players]),
            Series("Others", "bars", [bar for bar in bars if bar[0] != self.game.players], "muted"),
            Series("Best average", "dashed", ((across.low, 0.5), (across.high, 0.5)), "you"),
        )
        summary = "The more rivals there are to beat, the higher the cutoff."
        return Chart("Winning takes nerve", summary, across, CUTOFFS, series)

    def exhibits(self) -> Sequence[Exhibit]:
        return (
            Exhibit("cutoff", "Your cutoff", "Which cutoff wins most?", {YOURS: 0.3, THEIRS: 0.5}, self._cutoff),
            Exhibit("replies", "Best replies", "Where does outguessing end?", {THEIRS: 0.1}, self._replies),
            Exhibit("average", "Average or win", "Is the best average the way to win?", {YOURS: 0.5}, self._average),
        )

    def first_try(self) -> str:
        return opponents.AVERAGE_CHASER

    def critique(self, lineup: Lineup, seat: int) -> Critique:
        analysis, own = self.game.build_analysis(lineup, seat), self.game.cutoffs(lineup[seat])
        best = analysis.plan.cutoffs
        words = f"Keep from {listed([f'{cutoff:.3f}' for cutoff in best], 'and then')}."
        reply = opponents.strategy_name(tuple(round(cutoff, 6) for cutoff in best))
        return Critique(words, reply, list(_leaks(analysis, own)), (_hill(analysis.curve, own),))

    def _with_first(self, cutoff: float) -> Cutoffs:
        return (cutoff, *self.balance[1:])

    def _against(self, cutoff: float) -> KeepCurve:
        return KeepCurve([self._with_first(cutoff)] * (self.game.players - 1))

    def _reply(self, cutoff: float) -> float:
        return _peak(self._against(cutoff), self._with_first(cutoff))[0]

    def _cutoff(self, yours: float, theirs: float) -> Scene:
        curve, own = self._against(theirs), self._with_first(yours)
        best, top = _peak(curve, own)
        figures = {
            "You win": WINS.show(_worth(curve, own), 2),
            "Best cutoff": f"{best:.3f}",
            "It wins": WINS.show(top, 2),
        }
        buttons = {
            "Climb to the top": {YOURS.name: round(best, 3)},
            "Rival plays the equilibrium": {THEIRS.name: round(self.balance[0], 3)},
        }
        words = f"The hill is flat on top: a near miss costs so little that a win record hardly shows it.{self.later}"
        return Scene(words, (_hill(curve, own),), figures, buttons=buttons)

    def _replies(self, theirs: float) -> Scene:
        balance, reply = self.balance[0], self._reply(theirs)
        curve = [(cutoff, self._reply(cutoff)) for cutoff in sorted({balance, *(step / 40 for step in range(41))})]
        series = (
            Series("Best reply", "line", curve),
            Series("Same cutoff", "dashed", ((0, 0), (1, 1)), "muted"),
            Series(f"Equilibrium {balance:.3f}", "marker", ((balance, balance),), "best"),
            Series("Reply, then copy", "line", ((theirs, 0), (theirs, reply), (reply, reply)), "you"),
            Series("", "dots", ((theirs, reply),), "you"),
        )
        summary = f"It meets the diagonal at {balance:.3f}, the only cutoff that is the best reply to itself."
        chart = Chart("The best-reply curve", summary, Axis(THEIRS.label, 0, 1), Axis("Your best cutoff", 0, 1), series)
        figures = {THEIRS.label: f"{theirs:.3f}", "Your best reply": f"{reply:.3f}", "Equilibrium": f"{balance:.3f}"}
        words = f"Find your best reply. Let the rival copy it, and reply again. Start anywhere.{self.later}"
        return Scene(words, (chart,), figures, buttons={"Rival copies your reply": {THEIRS.name: round(reply, 3)}})

    def _average(self, yours: float) -> Scene:
        curve, own = self._against(self.balance[0]), self._with_first(yours)
        for_average, for_winning = _peak(NUMBER_ITSELF, own)[0], self.balance[0]
        figures = {"Your average": f"{_worth(NUMBER_ITSELF, own):.4f}", "You win": WINS.show(_worth(curve, own), 2)}
        buttons = {
            "Best average": {YOURS.name: round(for_average, 3)},
            "Most wins": {YOURS.name: round(for_winning, 3)},
        }
        words = (
            f"The average peaks at {for_average:.3f}. Against the equilibrium, winning peaks at {for_winning:.3f}: "
            f"a narrow loss is still a loss.{self.later}"
        )
        return Scene(words, (_hill(NUMBER_ITSELF, own), _hill(curve, own)), figures, buttons=buttons)


def _worth(curve: KeepCurve, cutoffs: Cutoffs) -> float:
    return solver.follow(curve, cutoffs).worths[0]


def _peak(curve: KeepCurve, cutoffs: Cutoffs) -> tuple[float, float]:
    """The best first cutoff, given the later ones, and its worth."""
    best = curve.number_worth(solver.follow(curve, cutoffs).worths[1])
    return best, _worth(curve, (best, *cutoffs[1:]))


def _hill(curve: KeepCurve, cutoffs: Cutoffs) -> Chart:
    redraw, (best, top) = solver.follow(curve, cutoffs).worths[1], _peak(curve, cutoffs)
    line = [(step / 100, step / 100 * redraw + curve.area_above(step / 100)) for step in range(101)]
    series = (
        Series("", "line", line),
        Series(f"Best: {best:.3f}", "marker", ((best, top),), "best"),
        Series(f"Yours: {cutoffs[0]:.3f}", "marker", ((cutoffs[0], _worth(curve, cutoffs)),), "you"),
    )
    across = Axis("Your cutoff" if len(cutoffs) == 1 else "Your first cutoff", 0, 1)
    up = worth_axis("Chance to win", WINS, [worth for _, worth in line])
    if curve is NUMBER_ITSELF:
        up = Axis("Average number", up.low, up.high)
        return Chart("Average number by cutoff", f"The peak is {top:.4f}, at {best:.3f}.", across, up, series)
    return Chart("Win chance by cutoff", f"The peak is {WINS.show(top, 2)}, at {best:.3f}.", across, up, series)


def _leaks(analysis: BoothAnalysis, own: Cutoffs) -> Iterator[Leak]:
    """Between a cutoff and the best one, each number loses the difference between keeping and drawing again."""
    curve, plan, reach = analysis.curve, analysis.plan, 1.0
    for draw, (cutoff, best) in enumerate(zip(own, plan.cutoffs, strict=True), 1):
        cost = reach * (plan.worths[draw - 1] - cutoff * plan.worths[draw] - curve.area_above(cutoff))
        (low, high), digits = sorted((cutoff, best)), digits_apart(cutoff, best, 3)
        moves = ("keep", "draw again") if cutoff < best else ("draw again", "keep")
        yield Leak(f"{low:.{digits}f} to {high:.{digits}f} on draw {draw}", *moves, cost)
        reach *= cutoff
