"""Finding the booth's cutoff by playing."""

from collections.abc import Sequence

from ...coaching.record import Decision
from ...core.chart import Axis, Chart, Series, SeriesKind, Tone, Unit
from ...core.fields import Field, FieldKind
from ...core.figures import number
from ...core.messages import say, sentences
from ...core.setup import Setup
from ...teaching.discovery import Discovery, Question, Reveal, figures, line_played
from ..analysis import BoothAnalysis
from ..rules import KEEP

NEAR = 0.02  # A guess this close to the cutoff has found it.


class BoothDiscovery(Discovery):
    lesson_step = "golden"

    def question(self, setup: Setup) -> Question:
        return Question(
            say("Where is your line?"),
            say("Above some number, the first draw is worth keeping. Which number is it?"),
            Field("guess", say("Your line"), 0, 1, FieldKind.CHANCE),
        )

    def reveal(self, setup: Setup, guess: float | None, decisions: Sequence[Decision]) -> Reveal:
        analysis = setup.analysis_as(BoothAnalysis)
        best = analysis.plan.cutoffs[0]
        firsts = [(one.position["number"], one.action == KEEP) for one in decisions if one.position["draw"] == 1]
        low, high = line_played(firsts, 0, 1)
        played = say("{low:.2f}–{high:.2f}", low=low, high=high) if firsts else ""
        guessed = "" if guess is None else number(guess, 3)
        rule = say("Keep a first number from {best:.3f} up. There, keeping and drawing again win equally.", best=best)
        more = say("The line comes down as your draws run out.") if analysis.draws > 2 else ""
        return Reveal(
            figures(guessed, played, number(best, 3)),
            sentences(_remark(guess, best), rule, more),
            _chart(analysis, guess, firsts),
        )


def _remark(guess: float | None, best: float) -> str:
    if guess is None:
        return ""
    if abs(guess - best) <= NEAR:
        return say("You found it!")
    if guess < best:
        return say("You can afford to be fussier.")
    return say("That line throws back some good numbers.")


def _chart(analysis: BoothAnalysis, guess: float | None, firsts: Sequence[tuple[float, bool]]) -> Chart:
    """Each choice is a dot on the line that it chose, so a slip is a dot on the lower one."""
    redraw = analysis.plan.worths[1]
    choices = [(held, analysis.curve(held) if kept else redraw) for held, kept in firsts]
    series = (
        Series(say("Keep"), SeriesKind.LINE, analysis.keep_line),
        Series(say("Draw again"), SeriesKind.DASHED, ((0, redraw), (1, redraw)), Tone.SECOND),
        Series(say("Your guess"), SeriesKind.LINE, () if guess is None else ((guess, 0), (guess, 1)), Tone.YOU),
        Series(say("Your choices"), SeriesKind.DOTS, choices, Tone.YOU),
        Series(say("The answer"), SeriesKind.MARKER, ((analysis.plan.cutoffs[0], redraw),), Tone.BEST),
    )
    summary = sentences(
        say("The higher line is the better choice."),
        say("Each of your choices is a dot on the line that you took.") if firsts else "",
    )
    axes = Axis(say("First number"), 0, 1), Axis(say("Chance to win"), 0, 1, Unit.PERCENT)
    return Chart(say("Where the lines cross."), summary, *axes, [one for one in series if one.points])
