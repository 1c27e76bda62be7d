"""The numbers and sums that the steps of the booth's lesson share."""

from ...core.fields import Field, FieldKind
from ...core.messages import say
from ...core.scale import WINS
from ...core.strategies import EQUILIBRIUM
from ...teaching.lesson import Sketch, brief
from .. import solver
from ..analysis import BoothAnalysis
from ..rules import KEEP, REDRAW
from ..solved import SolvedBooth
from ..solver import KeepCurve
from .lab import NUMBER_ITSELF

NUMBER = Field("answer", say("Your answer"), 0, 1, FieldKind.CHANCE)
MEAN = NUMBER_ITSELF.area_above(0)
"""What a fresh draw averages, which is also the cutoff with the best average."""
MIDDLING = 0.55
DECENT = 0.65
NEAR_ENOUGH = 0.006  # An answer to two decimals counts.


def against(game: SolvedBooth, rival: str) -> BoothAnalysis:
    """The first seat's analysis when every rival plays that strategy."""
    return game.build_analysis((rival,) * game.players, 0)


def keep_and_redraw(game: SolvedBooth, analysis: BoothAnalysis, number: float) -> tuple[str, str]:
    """Wins in 100 by keeping this first draw and by drawing again, with the digits to tell them apart."""
    values = analysis.values(game.view_at({"draw": 1, "number": number}, 0))
    digits = WINS.digits_apart(values[KEEP], values[REDRAW])
    return WINS.quote(values[KEEP], digits), WINS.quote(values[REDRAW], digits)


def average_with(cutoff: float) -> float:
    """The average final number of a player with this cutoff."""
    return solver.follow(NUMBER_ITSELF, (cutoff,)).worths[0]


def wins_with(game: SolvedBooth, cutoff: float) -> float:
    """The chance to win with this cutoff, against perfect play."""
    return solver.follow(against(game, EQUILIBRIUM).curve, (cutoff,)).worths[0]


def number_line(mark: float, label: str) -> Sketch:
    """The numbers from 0 to 1, with a pointer at `mark`."""
    return Sketch("number_line", {"mark": brief(mark, 3), "x": round(20 + 260 * mark, 1), "label": label})


def reply_to(cutoff: float) -> float:
    """The best cutoff against one rival who uses this one."""
    return solver.best_reply(KeepCurve([(cutoff,)]), 2).cutoffs[0]
