"""What the steps of the pot's lesson share."""

from collections.abc import Mapping

import numpy as np

from ...core.chart import Axis, Chart, Series
from ...core.scale import TIE, WINS, plural
from ...teaching.lab import worth_axis
from ...teaching.lesson import Choice, Reply, Sketch
from .. import chain
from ..analysis import PotAnalysis
from ..solved import SolvedPot


def bet_choice(analysis: PotAnalysis, pot: int, remarks: Mapping[int, str]) -> Choice:
    """A button for each bet in `remarks`. Its reply follows both tosses, and then adds the remark."""
    worths, options = worths_at(analysis, pot), {}
    for bet, remark in remarks.items():
        (tails, if_tails), (heads, if_heads) = analysis.chord(pot, bet)
        up = "wins at once" if heads >= analysis.target else f"hands over {heads} ({WINS.show(if_heads, 0)})"
        down = f"hands over {tails} ({WINS.show(if_tails, 0)})" if tails else "loses at once"
        words = f"Heads {up} and tails {down}, so you win {WINS.quote(worths[bet], 0)} in 100."
        right = worths[bet] >= max(worths.values()) - TIE
        options[f"Bet {bet}"] = Reply(f"{words} {'No bet does better.' if right else remark}", right)
    return Choice(f"With {plural(pot, 'chip')} in the pot, which bet is best?", options)


def handover_map(handover: list[float], pot: int) -> Chart:
    across = Axis("Pot that you hand over", 0, len(handover) - 1, "whole")
    up = worth_axis("Your chance to win", WINS, handover[1:])
    now = Series(f"The pot now: {pot}", "dashed", ((pot, up.low), (pot, up.high)), "you")
    cliff = max(range(1, pot), key=lambda low: abs(handover[low + 1] - handover[low]))
    summary = (
        "Tails moves the pot left, and heads as far right. Mind the cliff: handing over "
        f"{cliff} wins {WINS.show(handover[cliff], 0)}, and {cliff + 1} wins {WINS.show(handover[cliff + 1], 0)}."
    )
    return Chart("The map", summary, across, up, (Series("", "line", list(enumerate(handover))[1:]), now))


def midpoint(game: SolvedPot, analysis: PotAnalysis, pot: int) -> Sketch:
    view, bet = game.view_at({"pot": pot}, 0), best_bet(analysis, pot)
    return Sketch("midpoint", {"game": game, "analysis": analysis, "view": view, "action": str(bet)})


def against(game: SolvedPot, others: str) -> PotAnalysis:
    return game.build_analysis((others,) * game.players, 0)


def worths_at(analysis: PotAnalysis, pot: int) -> dict[int, float]:
    return dict(enumerate(chain.bet_worths(np.array(analysis.handover), pot).tolist(), 1))


def best_bet(analysis: PotAnalysis, pot: int) -> int:
    worths = worths_at(analysis, pot)
    return next(bet for bet, worth in worths.items() if worth >= max(worths.values()) - TIE)
