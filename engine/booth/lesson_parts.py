"""The numbers and sums that the steps of the booth's lesson share."""

from typing import TYPE_CHECKING

from engine.booth import solver
from engine.booth.analysis import KEEP, REDRAW, BoothAnalysis
from engine.booth.lab import NUMBER_ITSELF
from engine.booth.solver import KeepCurve
from engine.fields import Field
from engine.scale import WINS

if TYPE_CHECKING:
    from engine.booth.game import Booth

NUMBER = Field("answer", "Your answer", 0, 1, "chance")
MEAN = NUMBER_ITSELF.area_above(0)
"""What a fresh draw averages, which is also the cutoff with the best average."""
MIDDLING, DECENT = 0.55, 0.65
NEAR_ENOUGH = 0.006  # An answer to two decimals counts.


def against(game: "Booth", rival: str) -> BoothAnalysis:
    return game.build_analysis((rival,) * game.players, 0)


def keep_and_redraw(game: "Booth", analysis: BoothAnalysis, number: float) -> tuple[str, str]:
    values = analysis.values(game.view_at({"draw": 1, "number": number}, 0))
    digits = WINS.digits_apart(values[KEEP], values[REDRAW])
    return WINS.quote(values[KEEP], digits), WINS.quote(values[REDRAW], digits)


def average_with(cutoff: float) -> float:
    return solver.follow(NUMBER_ITSELF, (cutoff,)).worths[0]


def reply_to(cutoff: float) -> float:
    return solver.best_reply(KeepCurve([(cutoff,)]), 2).cutoffs[0]
