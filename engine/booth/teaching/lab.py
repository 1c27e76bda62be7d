"""The booth in the lab. Its exhibits move the first cutoff, and leave any later ones at the equilibrium."""

from collections.abc import Sequence

from ...analysis.critique import Critique
from ...core.chart import Axis, Chart, Series, SeriesKind, Tone, Unit
from ...core.fields import Field, FieldKind
from ...core.figures import number
from ...core.messages import listed, say, sentences
from ...core.scale import WINS
from ...core.strategies import EQUILIBRIUM, Lineup
from ...core.tables import is_table
from ...teaching.lab import Exhibit, Lab, Scene, worth_axis
from .. import opponents, solver
from ..leaks import find_leaks
from ..solved import SolvedBooth
from ..solver import Cutoffs, KeepCurve
from ..table import Keeping, steps

YOURS = Field("yours", say("Your cutoff"), 0, 1, FieldKind.CHANCE)
THEIRS = Field("theirs", say("Rival's cutoff"), 0, 1, FieldKind.CHANCE)
CUTOFFS = Axis(say("Lowest number to keep"), 0, 1)
NUMBER_ITSELF = KeepCurve([()])
"""Against one rival who never redraws, keeping x wins with chance x. So this curve measures the average."""


class BoothLab(Lab):
    def __init__(self, game: SolvedBooth) -> None:
        self.game = game
        self.balance = game.cutoffs(EQUILIBRIUM)
        self.later = say("Later draws are played as in the equilibrium.") if game.draws > 2 else ""

    def solution_words(self) -> str:
        fewer = say("Settle for less as the draws run out.") if self.game.draws > 2 else ""
        return sentences(say("Keep a first number of {cutoff:.3f} or more.", cutoff=self.balance[0]), fewer)

    def solution_charts(self) -> Sequence[Chart]:
        analysis = self.game.build_analysis((EQUILIBRIUM,) * self.game.players, 0)
        cutoff = self.balance[0]
        redraw = analysis.plan.worths[1]
        series = (
            Series(say("Keep"), SeriesKind.LINE, analysis.keep_line),
            Series(say("Draw again"), SeriesKind.DASHED, ((0, redraw), (1, redraw)), Tone.SECOND),
            Series(say("Cutoff {cutoff:.3f}", cutoff=cutoff), SeriesKind.MARKER, ((cutoff, redraw),), Tone.BEST),
        )
        summary = say(
            "At {cutoff:.3f}, keeping and drawing again both win {chance}.", cutoff=cutoff, chance=WINS.show(redraw)
        )
        axes = Axis(say("First number"), 0, 1), Axis(say("Chance to win"), 0, 1, Unit.PERCENT)
        crossing = Chart(say("The cutoff is where the lines cross"), summary, *axes, series)
        return crossing, self._by_draw() if self.game.draws > 2 else self._by_players()

    def _by_draw(self) -> Chart:
        for_average = solver.best_for_average(self.game.draws)
        series = (
            Series(say("Best for winning"), SeriesKind.BARS, list(enumerate(self.balance, 1)), Tone.MUTED),
            Series(say("Best for the average"), SeriesKind.MARKER, list(enumerate(for_average, 1)), Tone.YOU),
        )
        across = Axis(say("Draw"), 0.5, self.game.draws - 0.5, Unit.WHOLE)
        return Chart(
            say("Winning takes nerve"), say("Playing for the best average settles too soon."), across, CUTOFFS, series
        )

    def _by_players(self) -> Chart:
        players = self.game.rule_fields[0]
        counts = range(int(players.low), int(players.high) + 1)
        bars = [(count, solver.equilibrium(count, self.game.draws)[0]) for count in counts]
        across = Axis(say("Players"), players.low - 0.5, players.high + 0.5, Unit.WHOLE)
        series = (
            Series(say("This game"), SeriesKind.BARS, [bar for bar in bars if bar[0] == self.game.players]),
            Series(say("Others"), SeriesKind.BARS, [bar for bar in bars if bar[0] != self.game.players], Tone.MUTED),
            Series(say("Best average"), SeriesKind.DASHED, ((across.low, 0.5), (across.high, 0.5)), Tone.YOU),
        )
        summary = say("The more rivals there are to beat, the higher the cutoff.")
        return Chart(say("Winning takes nerve"), summary, across, CUTOFFS, series)

    def exhibits(self) -> Sequence[Exhibit]:
        return (
            Exhibit(
                "cutoff", say("What to keep"), say("Which cutoff wins most?"), {YOURS: 0.3, THEIRS: 0.5}, self._cutoff
            ),
            Exhibit("replies", say("Best replies"), say("Where does outguessing end?"), {THEIRS: 0.1}, self._replies),
            Exhibit(
                "average",
                say("Average or win"),
                say("Is the best average the way to win?"),
                {YOURS: 0.5},
                self._average,
            ),
        )

    def first_try(self) -> str:
        return opponents.AVERAGE_CHASER

    def preset_labels(self) -> dict[str, str]:
        return {opponents.AVERAGE_CHASER: say("Average chaser"), opponents.NEVER_REDRAWS: say("Never redraws")}

    def critique(self, lineup: Lineup, seat: int) -> Critique:
        analysis = self.game.build_analysis(lineup, seat)
        own = self.game.table(lineup[seat])
        best = analysis.plan.cutoffs
        words = say("Keep from {cutoffs}.", cutoffs=listed([number(cutoff, 3) for cutoff in best], "and then"))
        reply = opponents.strategy_name(tuple(round(cutoff, 6) for cutoff in best))
        chart = (
            _kept(own[0], best[0]) if is_table(lineup[seat]) else _hill(analysis.curve, self.game.cutoffs(lineup[seat]))
        )
        return Critique(words, reply, list(find_leaks(self.game, own, analysis.curve)), (chart,))

    def _with_first(self, cutoff: float) -> Cutoffs:
        return (cutoff, *self.balance[1:])

    def _against(self, cutoff: float) -> KeepCurve:
        return KeepCurve([self._with_first(cutoff)] * (self.game.players - 1))

    def _reply(self, cutoff: float) -> float:
        return _peak(self._against(cutoff), self._with_first(cutoff))[0]

    def _cutoff(self, yours: float, theirs: float) -> Scene:
        curve = self._against(theirs)
        own = self._with_first(yours)
        best, top = _peak(curve, own)
        figures: dict[str, str] = {
            say("You win"): WINS.show(_worth(curve, own), 2),
            say("Best cutoff"): number(best, 3),
            say("It wins"): WINS.show(top, 2),
        }
        buttons: dict[str, dict[str, float]] = {
            say("Climb to the top"): {YOURS.name: round(best, 3)},
            say("Rival plays the equilibrium"): {THEIRS.name: round(self.balance[0], 3)},
        }
        words = say("The hill is flat on top: a near miss costs so little that a win record hardly shows it.")
        return Scene(sentences(words, self.later), (_hill(curve, own),), figures, buttons=buttons)

    def _replies(self, theirs: float) -> Scene:
        balance = self.balance[0]
        reply = self._reply(theirs)
        curve = [(cutoff, self._reply(cutoff)) for cutoff in sorted({balance, *(step / 40 for step in range(41))})]
        series = (
            Series(say("Best reply"), SeriesKind.LINE, curve),
            Series(say("Same cutoff"), SeriesKind.DASHED, ((0, 0), (1, 1)), Tone.MUTED),
            Series(
                say("Equilibrium {cutoff:.3f}", cutoff=balance), SeriesKind.MARKER, ((balance, balance),), Tone.BEST
            ),
            Series(say("Reply, then copy"), SeriesKind.LINE, ((theirs, 0), (theirs, reply), (reply, reply)), Tone.YOU),
            Series("", SeriesKind.DOTS, ((theirs, reply),), Tone.YOU),
        )
        summary = say(
            "It meets the diagonal at {cutoff:.3f}, the only cutoff that is the best reply to itself.", cutoff=balance
        )
        chart = Chart(
            say("The best-reply curve"), summary, Axis(THEIRS.label, 0, 1), Axis(say("Your best cutoff"), 0, 1), series
        )
        figures: dict[str, str] = {
            THEIRS.label: number(theirs, 3),
            say("Your best reply"): number(reply, 3),
            say("Equilibrium"): number(balance, 3),
        }
        words = say("Find your best reply. Let the rival copy it, and reply again. Start anywhere.")
        return Scene(
            sentences(words, self.later),
            (chart,),
            figures,
            buttons={say("Rival copies your reply"): {THEIRS.name: round(reply, 3)}},
        )

    def _average(self, yours: float) -> Scene:
        curve = self._against(self.balance[0])
        own = self._with_first(yours)
        for_average = _peak(NUMBER_ITSELF, own)[0]
        for_winning = self.balance[0]
        figures: dict[str, str] = {
            say("Your average"): number(_worth(NUMBER_ITSELF, own), 4),
            say("You win"): WINS.show(_worth(curve, own), 2),
        }
        buttons: dict[str, dict[str, float]] = {
            say("Best average"): {YOURS.name: round(for_average, 3)},
            say("Most wins"): {YOURS.name: round(for_winning, 3)},
        }
        words = say(
            "The average peaks at {for_average:.3f}. Against the equilibrium, winning peaks at {for_winning:.3f}: "
            "a narrow loss is still a loss.",
            for_average=for_average,
            for_winning=for_winning,
        )
        return Scene(
            sentences(words, self.later), (_hill(NUMBER_ITSELF, own), _hill(curve, own)), figures, buttons=buttons
        )


def _worth(curve: KeepCurve, cutoffs: Cutoffs) -> float:
    return solver.follow(curve, cutoffs).worths[0]


def _peak(curve: KeepCurve, cutoffs: Cutoffs) -> tuple[float, float]:
    """The best first cutoff, given the later ones, and its worth."""
    best = curve.number_worth(solver.follow(curve, cutoffs).worths[1])
    return best, _worth(curve, (best, *cutoffs[1:]))


def _hill(curve: KeepCurve, cutoffs: Cutoffs) -> Chart:
    redraw = solver.follow(curve, cutoffs).worths[1]
    best, top = _peak(curve, cutoffs)
    line = [(step / 100, step / 100 * redraw + curve.area_above(step / 100)) for step in range(101)]
    series = (
        Series("", SeriesKind.LINE, line),
        Series(say("Best: {cutoff:.3f}", cutoff=best), SeriesKind.MARKER, ((best, top),), Tone.BEST),
        Series(
            say("Yours: {cutoff:.3f}", cutoff=cutoffs[0]),
            SeriesKind.MARKER,
            ((cutoffs[0], _worth(curve, cutoffs)),),
            Tone.YOU,
        ),
    )
    across = Axis(say("Your cutoff") if len(cutoffs) == 1 else say("Your first cutoff"), 0, 1)
    up = worth_axis(say("Chance to win"), WINS, [worth for _, worth in line])
    if curve is NUMBER_ITSELF:
        up = Axis(say("Average number"), up.low, up.high)
        title = say("Average number by cutoff")
        peak: str = number(top, 4)
    else:
        title = say("Win chance by cutoff")
        peak = WINS.show(top, 2)
    return Chart(title, say("The peak is {peak}, at {cutoff:.3f}.", peak=peak, cutoff=best), across, up, series)


def _kept(own: Keeping, best: float) -> Chart:
    def outline(keeping: Keeping) -> list[tuple[float, float]]:
        return [(end, chance) for low, high, chance in steps(keeping) for end in (low, high)]

    series = (
        Series(say("Best reply"), SeriesKind.DASHED, outline(best), Tone.BEST),
        Series(say("Yours"), SeriesKind.LINE, outline(own), Tone.YOU),
    )
    summary = say("The best reply keeps every first number from {cutoff:.3f} up, and nothing below.", cutoff=best)
    axes = Axis(say("First number"), 0, 1), Axis(say("Chance of keeping"), 0, 1, Unit.PERCENT)
    return Chart(say("Your table and the best reply"), summary, *axes, series)
