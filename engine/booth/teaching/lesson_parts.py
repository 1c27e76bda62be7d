"""The numbers and sums that the steps of the booth's lesson share."""

from ...core.fields import Field, FieldKind
from ...core.scale import WINS
from .. import solver
from ..analysis import BoothAnalysis
from ..rules import KEEP, REDRAW
from ..solved import SolvedBooth
from ..solver import KeepCurve
from .lab import NUMBER_ITSELF

NUMBER = Field("answer", "Your answer", 0, 1, FieldKind.CHANCE)
MEAN = NUMBER_ITSELF.area_above(0)
"""What a fresh draw averages, which is also the cutoff with the best average."""
MIDDLING, DECENT = 0.55, 0.65
NEAR_ENOUGH = 0.006  # An answer to two decimals counts.


def against(game: SolvedBooth, rival: str) -> BoothAnalysis:
    return game.build_analysis((rival,) * game.players, 0)


def keep_and_redraw(game: SolvedBooth, analysis: BoothAnalysis, number: float) -> tuple[str, str]:
    values = analysis.values(game.view_at({"draw": 1, "number": number}, 0))
    digits = WINS.digits_apart(values[KEEP], values[REDRAW])
    return WINS.quote(values[KEEP], digits), WINS.quote(values[REDRAW], digits)


def average_with(cutoff: float) -> float:
    return solver.follow(NUMBER_ITSELF, (cutoff,)).worths[0]


def reply_to(cutoff: float) -> float:
    return solver.best_reply(KeepCurve([(cutoff,)]), 2).cutoffs[0]
